// Builds elements. Strings always become text, never markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

/**
 * An attribute whose value is a function is a listener for the event of that name.
 * @type {(tag: string, attributes?: object, ...children: unknown[]) => HTMLElement}
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Reads a board from the server, which has escaped the text in it.
export const drawing = (markup) =>
  document.importNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement, true);

const shown = new WeakMap();

// Rebuilds an element only when its data has changed, so that focus and open menus survive.
export function refill(element, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  element.replaceChildren(...build().filter(Boolean));
}

// Unlike disabled, this leaves the keyboard's focus on a button that has just been used up.
export const allow = (button, allowed) => button.setAttribute("aria-disabled", !allowed);

// On a narrow screen the controls lie far below the board.
export const revealBoard = () => byId("board").parentElement.scrollIntoView({ block: "nearest" });

export const percent = (share) => `${Math.round(100 * share)}%`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
