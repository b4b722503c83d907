// @ts-check
// Shows what was refused, and why.

import { byId } from "./dom.js";

const [notice, text] = [byId("notice"), byId("notice-text")];

/** @type {((message: string) => void)[]} */
const listeners = [];

/** @param {(message: string) => void} listener */
export const onComplaint = (listener) => listeners.push(listener);

/** @param {string} message */
export function complain(message) {
  notice.hidden = false;
  text.textContent = message;
  for (const listener of listeners) listener(message);
}

export function dismiss() {
  notice.hidden = true;
}

/** @param {(message: string) => boolean} isStale */
export const dismissIf = (isStale) => isStale(text.textContent) && dismiss();

byId("dismiss").addEventListener("click", dismiss);
