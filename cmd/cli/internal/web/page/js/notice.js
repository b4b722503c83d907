// @ts-check
// Shows what was refused, and why, or else what was set aside.

import { byId } from "./dom.js";

const [notice, text, wayBack] = [byId("notice"), byId("notice-text"), byId("way-back")];

/** @type {((message: string) => void)[]} */
const listeners = [];

/** @param {(message: string) => void} listener */
export const onComplaint = (listener) => listeners.push(listener);

/** @param {string} message */
export function complain(message) {
  [notice.hidden, wayBack.hidden] = [false, true];
  text.textContent = message;
  for (const listener of listeners) listener(message);
}

/** @type {(message: string, goBack: () => void) => void} It gives way to a complaint. */
export function offerWayBack(message, goBack) {
  if (!notice.hidden && wayBack.hidden) return;
  notice.hidden = wayBack.hidden = false;
  text.textContent = message;
  wayBack.onclick = () => (byId("board").focus({ preventScroll: true }), goBack());
}

export function dismiss() {
  notice.hidden = true;
}

/** @param {(message: string) => boolean} isStale */
export const dismissIf = (isStale) => isStale(text.textContent) && dismiss();

byId("dismiss").addEventListener("click", dismiss);
