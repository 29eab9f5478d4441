// The page's side of Python: one worker, started when it is first needed.

import { download, manifest } from "./download.js";
import { scriptAddress } from "./scripts.js";

const watchers = new Set(); // callers that want to hear of the download
let files; // kept after the download, so that a restart fetches none of them
let starting; // a promise of the worker
let current; // the worker, once it has started

/** Send one request. The worker answers on a channel of its own. */
function ask(worker, name, args, onOutput) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the worker did not load"));
    port1.onmessage = ({ data }) => {
      if ("output" in data) return onOutput?.(data.output);
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.result);
    };
    worker.postMessage({ name, args }, [port2]);
  });
}

/** The runtime's files by name: bytes, and WebAssembly that is compiled. */
async function runtime() {
  const listed = (await manifest()).files;
  const contents = download(listed, (bytes, total) => {
    for (const watch of watchers) watch(bytes, total);
  });
  const entries = listed.map(async ({ name }, n) => {
    const bytes = await contents[n];
    return [name, name.endsWith(".wasm") ? await compile(bytes) : bytes];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** Every worker shares the result, so a restart compiles none of it again. */
function compile(bytes) {
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error("this browser is too old to run it");
  });
}

async function boot() {
  files ??= await runtime();
  const script = scriptAddress(files["worker.js"]);
  const worker = new Worker(script, { type: "module" });
  try {
    await ask(worker, "boot", [files]);
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(script);
  }
  current = worker;
  return worker;
}

/** Have Python ready. After a failure, the next call tries again. */
export async function start(onProgress) {
  if (onProgress) watchers.add(onProgress);
  starting ??= boot().catch((error) => {
    starting = undefined;
    throw error;
  });
  try {
    return await starting;
  } finally {
    watchers.delete(onProgress);
  }
}

/** End a worker, unless that has been done. */
function end(worker) {
  worker.terminate();
  if (worker === current) starting = current = undefined;
}

/**
 * Call one of the functions in calls.js. Running Python cannot be
 * interrupted, so aborting the signal ends the worker, and so does a crash.
 */
export async function call(name, args, { signal, onOutput } = {}) {
  const aborted = new Promise((_, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
  const worker = await Promise.race([start(), aborted]);
  try {
    return await Promise.race([ask(worker, name, args, onOutput), aborted]);
  } catch (error) {
    end(worker);
    throw error;
  }
}

/**
 * The same for a reader's code, which can leave Python in any state. That
 * Python is never used again, and the next one starts while the reader reads.
 */
export async function callOnce(name, args, options) {
  const worker = await start();
  try {
    return await call(name, args, options);
  } finally {
    end(worker);
    start().catch(() => {}); // The next call tries again, and reports it.
  }
}
