// Downloaded files, kept for later pages whatever headers the host sends.
// Where a browser refuses or runs out of room, they are simply not kept.

/** The address of a file that stands beside the page's bundled script. */
export const address = (path) => new URL(path, import.meta.url).href;

/** Browsers keep files this way only for HTTPS and localhost. */
export const canKeep = "caches" in globalThis;

/** Use this site's cache. Other sites on the same host have their own. */
async function withCache(action) {
  try {
    return await action(await caches.open(address(".")));
  } catch {
    return undefined;
  }
}

/** A listed file's bytes, if it was kept. */
export const kept = ({ url }) =>
  withCache(async (cache) => (await cache.match(address(url)))?.arrayBuffer());

export const keep = ({ url }, bytes) =>
  withCache((cache) => cache.put(address(url), new Response(bytes)));

/** Delete every file but these. */
export function keepOnly(files) {
  const wanted = files.map(({ url }) => address(url));
  return withCache(async (cache) => {
    for (const request of await cache.keys()) {
      if (!wanted.includes(request.url)) await cache.delete(request);
    }
  });
}
