// @ts-check
// Keeps JSON in the browser, which may be set to keep nothing, or be full.

/** @typedef {"localStorage" | "sessionStorage"} Area */

// Sites in different folders of one host must not share their games.
const folder = new URL(".", location.href).pathname.slice(1);

/** @type {<T>(use: () => T, otherwise: T) => T} */
function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** @type {(area: Area, key: string) => any} */
export const load = (area, key) => attempt(() => JSON.parse(window[area].getItem(folder + key) ?? "null"), null);

/** @type {(area: Area, key: string, value: unknown) => boolean} Says whether the value was kept. */
export const save = (area, key, value) => attempt(() => (window[area].setItem(folder + key, JSON.stringify(value)), true), false);

/** @param {string} key */
export const forget = (key) => attempt(() => localStorage.removeItem(folder + key), undefined);

/** @param {string} prefix */
export const keysFrom = (prefix) =>
  attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(folder + prefix)).map((key) => key.slice(folder.length));
