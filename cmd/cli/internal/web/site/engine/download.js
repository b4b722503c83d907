// Reads a file of the site: from the disk in Node, and otherwise from its host.

const patienceMilliseconds = 300_000;

/**
 * Imports one of Node's own modules, unseen by a bundler for browsers.
 * @param {string} name
 */
export const fromNode = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(url) {
  try {
    if (url.protocol === "file:") return await (await fromNode("fs/promises")).readFile(url);
    const response = await fetch(url, { signal: AbortSignal.timeout(patienceMilliseconds) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`cannot download ${url} (${messageOf(error)}): check that it is there, and try again`, { cause: error });
  }
}
