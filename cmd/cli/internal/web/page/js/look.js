// The person's choice of colours and of a picture for the cat. Neither leaves the browser.

import { byId, html, svg } from "./dom.js";
import { showDialog } from "./link.js";
import { load, save } from "./storage.js";

const palettes = {
  Ginger: ["#3d74c4", "#ec8a25"],
  Meadow: ["#2f8f6b", "#b9773f"],
  Ember: ["#c2453d", "#e2a712"],
  Berry: ["#1596a8", "#d9568a"],
};
const pictureSide = 192;
// A face is drawn this wide, round its origin.
const faceWidth = 100;

let look = { theme: "light dark", colours: palettes.Ginger, picture: "" };

// Lays the picture over the face of each cat.
export function dress(board) {
  for (const portrait of board.querySelectorAll(".portrait")) portrait.remove();
  if (!look.picture) return;
  const radius = faceWidth * 0.47;
  for (const face of board.querySelectorAll(".cat > g")) {
    face.append(svg("g", { class: "portrait" },
      svg("circle", { r: faceWidth / 2 }),
      svg("image", { href: look.picture, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius })));
  }
}

function show() {
  const { style } = document.documentElement;
  style.colorScheme = byId("theme").value = look.theme;
  look.colours.forEach((colour, seat) => {
    style.setProperty(`--seat${seat}`, colour);
    byId(`colour${seat}`).value = colour;
  });
  byId("portrait").hidden = byId("drop-picture").hidden = !look.picture;
  if (look.picture) byId("portrait").src = look.picture;
  dress(byId("board"));
}

function choose(changes) {
  // Another tab may have changed the rest.
  look = { ...look, ...load("localStorage", "look"), ...changes };
  byId("look-note").textContent = save("localStorage", "look", look)
    ? "Your choices stay in this browser. The picture is never sent anywhere."
    : "This browser does not let the page keep your choices, so they last until you leave.";
  show();
}

// Cuts a small disc from the middle of an image.
async function cutOut(file) {
  const image = html("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = html("canvas", { width: pictureSide, height: pictureSide });
  const pen = canvas.getContext("2d");
  const scale = pictureSide / Math.min(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
  pen.arc(pictureSide / 2, pictureSide / 2, pictureSide / 2, 0, 2 * Math.PI);
  pen.clip();
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, (pictureSide - width) / 2, (pictureSide - height) / 2, width, height);
  return canvas.toDataURL();
}

for (const [name, colours] of Object.entries(palettes)) {
  const swatch = html("button", { title: name, "aria-label": name, click: () => choose({ colours }) });
  swatch.style.background = `linear-gradient(135deg, ${colours[0]} 50%, ${colours[1]} 50%)`;
  byId("palettes").append(swatch);
}
for (const seat of [0, 1]) {
  byId(`colour${seat}`).addEventListener("input", ({ target }) => choose({ colours: look.colours.with(seat, target.value) }));
}
byId("show-look").addEventListener("click", () => showDialog("look"));
byId("theme").addEventListener("change", ({ target }) => choose({ theme: target.value }));
byId("choose-picture").addEventListener("click", () => byId("picture-file").click());
byId("drop-picture").addEventListener("click", () => choose({ picture: "" }));
byId("picture-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  try {
    if (file) choose({ picture: await cutOut(file) });
  } catch {
    byId("look-note").textContent = `${file.name} is not a picture that this browser can read: choose a JPEG or a PNG.`;
  }
  target.value = "";
});

addEventListener("storage", ({ key }) => {
  if (key !== "look") return;
  look = { ...look, ...load("localStorage", "look") };
  show();
});

choose({});
