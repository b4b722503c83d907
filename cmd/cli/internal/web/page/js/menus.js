// @ts-check
// A closed menu reports each item that the keys pass as a choice, and here a choice may move or start a game.
// So those reports are held back until Enter, or until the menu is left. Escape takes them back.

/** @type {{ menu: HTMLSelectElement, chosen: string } | null} */
let browsed = null;
// The menu's value as the key that is being handled came down, or null between keys.
/** @type {string | null} */
let beforeKey = null;

function choose() {
  const was = browsed;
  browsed = beforeKey = null;
  if (was && was.menu.value !== was.chosen) was.menu.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!(event.target instanceof HTMLSelectElement)) return;
  if (browsed && ["Enter", "Escape"].includes(event.key)) {
    event.preventDefault();
    if (event.key === "Escape") browsed.menu.value = browsed.chosen;
    choose();
  } else if (event.key !== "Enter") {
    beforeKey = event.target.value;
    setTimeout(() => (beforeKey = null));
  }
}

addEventListener("keydown", onKey, true);
addEventListener("keypress", onKey, true);
addEventListener("focusout", choose, true);
addEventListener("change", (event) => {
  if (!(event.target instanceof HTMLSelectElement)) return;
  browsed = beforeKey === null ? null : browsed ?? { menu: event.target, chosen: beforeKey };
  if (browsed) event.stopPropagation();
}, true);

/** @type {(menu: HTMLSelectElement, value: string) => void} Shows what is chosen, unless the person is looking through the menu. */
export function showChosen(menu, value) {
  if (browsed?.menu === menu) browsed.chosen = value;
  else menu.value = value;
}
