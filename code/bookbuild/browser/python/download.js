// Fetching the runtime, which the build lists in runtime.json.

const PATIENCE = 30_000; // milliseconds without a byte before giving up

/** The address of a file that stands beside the page's bundled script. */
export const address = (path) => new URL(path, import.meta.url);

/** The list of files. Each address in it changes with the file's content. */
export async function manifest() {
  const response = await fetch(address("runtime.json"), {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (!response.ok) throw new Error(`runtime.json: error ${response.status}`);
  return response.json();
}

/** Each file as a blob, under its name. Calls onProgress(bytes, total). */
export async function download(files, onProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const controller = new AbortController();
  let received = 0;
  let timer;

  function count(bytes) {
    if (controller.signal.aborted) return;
    received += bytes;
    onProgress(received, total);
    clearTimeout(timer);
    timer = setTimeout(
      () => controller.abort(new Error("the download stalled")),
      PATIENCE,
    );
  }

  async function get({ name, url, size }) {
    const response = await fetch(address(url), { signal: controller.signal });
    if (!response.ok) throw new Error(`${name}: error ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (;;) {
      const { done, value } = await reader.read();
      if (done) break;
      chunks.push(value);
      count(value.length);
    }
    const blob = new Blob(chunks);
    if (blob.size !== size) throw new Error(`${name} arrived damaged`);
    return [name, blob];
  }

  count(0);
  try {
    return Object.fromEntries(await Promise.all(files.map(get)));
  } catch (error) {
    controller.abort(); // The other files are of no use now.
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
