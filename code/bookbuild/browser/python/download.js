// Fetching the runtime, which the build lists in runtime.json.

import { address, canKeep, keep, keepOnly, kept } from "./store.js";

const PATIENCE = 30_000; // milliseconds without a byte before giving up

/** The list of files. Each address in it changes with the file's content. */
export async function manifest() {
  const response = await fetch(address("runtime.json"), {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (!response.ok) throw new Error(`runtime.json: error ${response.status}`);
  const listed = await response.json();
  keepOnly([listed.editor, ...listed.files]);
  return listed;
}

/** Whether these are the listed file's bytes, and not some other build's. */
async function intact(bytes, { sha256 }) {
  if (!canKeep) return true; // Such a page has no hash function either.
  const hash = await crypto.subtle.digest("SHA-256", bytes);
  const hex = (byte) => byte.toString(16).padStart(2, "0");
  return Array.from(new Uint8Array(hash), hex).join("") === sha256;
}

/** One file from the host. Calls count with the size of each piece. */
async function fetchFile(file, signal, count) {
  // A second copy in the HTTP cache would outlive its build.
  const cache = canKeep ? "no-store" : "default";
  const response = await fetch(address(file.url), { cache, signal });
  if (!response.ok) throw new Error(`${file.name}: error ${response.status}`);
  const reader = response.body.getReader();
  const bytes = new Uint8Array(file.size);
  let size = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (done) break;
    if (size + value.length <= file.size) bytes.set(value, size);
    size += value.length;
    count(value.length);
  }
  if (size === file.size && (await intact(bytes, file))) return bytes;
  throw new Error(`${file.name} arrived damaged`);
}

/** A promise of each file's bytes. Calls onProgress(bytes, total). */
export function download(files, onProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const controller = new AbortController();
  let received = 0;
  let timer;

  function count(bytes) {
    if (controller.signal.aborted) return;
    received += bytes;
    onProgress?.(received, total);
    clearTimeout(timer);
    timer = setTimeout(
      () => controller.abort(new Error("the download stalled")),
      PATIENCE,
    );
  }

  async function get(file) {
    let bytes = await kept(file);
    if (bytes) {
      count(file.size);
    } else {
      bytes = await fetchFile(file, controller.signal, count);
      keep(file, bytes);
    }
    return bytes;
  }

  count(0);
  const contents = files.map(get);
  Promise.all(contents)
    .catch((error) => controller.abort(error)) // The rest are of no use now.
    .finally(() => clearTimeout(timer));
  return contents;
}
