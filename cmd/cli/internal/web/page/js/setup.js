// Builds the set-up form from a game's own options. A change starts the game again.

import { byId, capital, html, refill, revealBoard } from "./dom.js";
import { definitionOf } from "./games.js";
import { change, familyOf, fresh, newGame, placing, rematch, watch } from "./match.js";
import { showChosen } from "./menus.js";
import { formatSpec, parseSpec } from "./spec.js";

const panel = byId("options");
const usualNote = "Changing an option starts the game again.";
const inputs = () => [...panel.querySelectorAll("[name]")];

// The spec that the form was last filled from. What is typed after it stays, to be put right.
let filledFrom = "";

const valueOf = (input) => (input.type === "checkbox" ? String(input.checked) : input.value.trim());

// What each field held when it was last read or filled. One that has changed since is not filled in.
const known = new WeakMap();

// Reads the form, in which a value that is the default counts as not given.
function typedSpec(m, changed) {
  const { options: declared } = definitionOf(m);
  const options = Object.fromEntries(inputs().map((input) => {
    known.set(input, valueOf(input));
    return [input.name, valueOf(input) === m.start.defaults[input.name] ? "" : valueOf(input)];
  }));
  for (const { name, count } of declared) {
    if (count && options[name]) options[changed === count ? name : count] = "";
  }
  return formatSpec(familyOf(m), options);
}

function withCells(m, cells) {
  const { name, options } = parseSpec(m.game);
  options[m.placing.name] = cells.join("+");
  if (m.placing.count) options[m.placing.count] = cells.length > 0 ? "" : "0";
  return { ...fresh, game: formatSpec(name, options) };
}

export function toggleCell(cell) {
  change((m) => {
    if (!m.placing) return null;
    const listed = parseSpec(m.start.fixed).options[m.placing.name] ?? m.start.defaults[m.placing.name];
    const cells = listed.split("+").map((name) => name.trim()).filter(Boolean);
    return { ...withCells(m, cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell]), edits: m.edits + 1 };
  });
}

async function togglePlacing(option) {
  await change((m) => placing(m, m.placing === option ? null : option));
  byId("board").focus({ preventScroll: true });
  revealBoard();
}

function control(option, declared, seats) {
  const common = { id: `option-${option.name}`, name: option.name, "aria-description": option.help };
  if (["true", "false"].includes(option.default)) return html("input", { ...common, type: "checkbox", role: "switch" });
  if (seats.includes(option.default)) return html("select", common, ...seats.map((seat) => html("option", {}, seat)));
  // A count may be a range.
  const whole = /^\d+$/.test(option.default) && !declared.some((other) => other.count === option.name);
  return html("input", {
    ...common, type: whole ? "number" : "text", placeholder: "auto", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
}

function field(option, declared, seats) {
  return html("div", { class: option.cells ? "option cells" : "option", title: capital(option.help) },
    html("label", { for: `option-${option.name}` }, capital(option.name.replaceAll("_", " "))),
    control(option, declared, seats),
    option.cells && html("button", {
      "data-place": option.name, "aria-label": `Place ${option.name} on the board`, click: () => togglePlacing(option),
    }, "Place"));
}

function fillIn(m, declared) {
  const { options } = parseSpec(m.game);
  for (const input of inputs()) {
    if (filledFrom && known.has(input) && known.get(input) !== valueOf(input)) continue;
    const replaced = declared.some(({ name, count }) => count === input.name && options[name]);
    const value = options[input.name] ?? (replaced ? "" : m.start.defaults[input.name]);
    if (input.value !== value) showChosen(input, value);
    input.checked = value === "true";
    known.set(input, valueOf(input));
  }
  filledFrom = m.game;
}

watch((m) => {
  const { name, options } = definitionOf(m);
  refill(panel, name, () => [
    ...options.map((option) => field(option, options, m.start.seats)),
    html("p", { class: "note" }, options.length > 0 ? usualNote : "This game has no options."),
  ]);
  // A refused value stays to be put right, but not once the person has gone on to something else.
  if (!panel.contains(document.activeElement)) filledFrom = "";
  if (m.game !== filledFrom) fillIn(m, options);
  for (const button of panel.querySelectorAll("button")) button.ariaPressed = button.dataset.place === m.placing?.name;
  byId("same-start").hidden = !m.start.random;
  byId("clear-cells").hidden = !m.placing;
  byId("fixed").textContent = m.start.fixed;
});

async function begin(edit) {
  if (await change(edit)) revealBoard();
}

panel.addEventListener("change", ({ target }) => change((m) => ({ ...fresh, game: typedSpec(m, target.name) })));
panel.addEventListener("focusin", ({ target }) => (panel.lastElementChild.textContent = target.closest(".option").title));
panel.addEventListener("focusout", () => (panel.lastElementChild.textContent = usualNote));
byId("same-start").addEventListener("click", () => begin(rematch));
byId("defaults").addEventListener("click", () => begin((m) => ({ ...newGame(m), game: familyOf(m) })));
byId("clear-cells").addEventListener("click", () => change((m) => m.placing && withCells(m, [])));
