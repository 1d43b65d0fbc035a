/** Fetches many files a few at a time: a tunnel allows only so many requests in flight for all its players. */

const AT_ONCE = 16;
const STALL_MS = 10_000;

/**
 * Rejects if a module was lost.
 *
 * @param {string[]} files Modules, each after all that it imports, so that importing it makes one request;
 *   and pictures, which are put in the cache.
 */
export async function download(files) {
  const queue = files.values();
  const work = async () => {
    for (const file of queue) await (file.endsWith(".js") ? importInTime(file) : keep(file));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** @param {string} module */
function importInTime(module) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer for ${module}`)), STALL_MS);
    import(module).then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** If it is lost, the browser asks again when it is drawn. @param {string} picture */
function keep(picture) {
  return fetch(picture, { signal: AbortSignal.timeout(STALL_MS) })
    .then((answer) => answer.arrayBuffer())
    .catch(() => null);
}
