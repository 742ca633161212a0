// The drawings: icons, portraits, pictures by name, and dice.

import { byId, described, make } from "./draw.js";

const SVG = "http://www.w3.org/2000/svg";
const SHEETS = ["heroes", "monsters", "icons", "characters", "cast", "places", "backdrops", "things"];
const FAMILIES = ["character", "place", "thing", "monster", "hero"];
const symbols = new Map();
const emoji = new Map();

export async function loadPictures() {
  const sheets = await Promise.all(
    SHEETS.map(async (name) => {
      const response = await fetch(`${name}.svg`);
      if (!response.ok) throw new Error(`${name}.svg: ${response.status}`);
      return new DOMParser().parseFromString(await response.text(), "image/svg+xml");
    }),
  );
  byId("sprites").replaceChildren(...sheets.map((sheet) => sheet.documentElement));
  for (const symbol of byId("sprites").querySelectorAll("symbol")) {
    symbols.set(symbol.id, symbol);
    for (const name of symbol.dataset.also?.split(" ") ?? []) symbols.set(`icon-${name}`, symbol);
  }
}

const first = (ids) => ids.map((id) => symbols.get(id)).find(Boolean);
const find = (family, names) => first([...names, "other"].map((name) => `${family}-${name}`));
const hue = (name) => [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);

function drawing(symbol) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${symbol.id}`);
  return svg;
}

export const hasIcon = (name) => symbols.has(`icon-${name}`);
export const icon = (...names) => make("span", "icon", drawing(find("icon", names)));

function framed(symbol, name) {
  const frame = make("span", symbol.id.startsWith("place-") ? "portrait place" : "portrait", drawing(symbol));
  frame.style.setProperty("--sky", symbol.dataset.sky);
  frame.style.setProperty("--own", `hsl(${hue(name)} 52% 56%)`);
  return frame;
}

export function portrait(family, kind, colour) {
  const frame = framed(find(family, [kind]), kind);
  if (colour && /^[a-z]+$/.test(colour)) {
    const plain = CSS.supports("color", colour) ? colour : "grey";
    frame.style.setProperty("--cloth", `var(--${colour}, ${plain})`);
  }
  return frame;
}

/** Without an emoji font, a sign comes out in the ink's own black. */
function isInColour(sign) {
  const ink = new OffscreenCanvas(24, 24).getContext("2d");
  ink.font = "20px sans-serif";
  ink.fillText(sign, 0, 20);
  return ink.getImageData(0, 0, 24, 24).data.some((value, n) => n % 4 < 3 && value > 0);
}

export function useEmoji(signs) {
  for (const [name, sign] of Object.entries(signs)) {
    if (!emoji.has(name)) emoji.set(name, isInColour(`${sign}\ufe0f`) && `${sign}\ufe0f`);
  }
}

/** The first of these pictures that has a drawing or an emoji, or null. */
export function namedPicture(...names) {
  for (const name of names.filter((each) => each && each !== "other")) {
    const symbol = first(FAMILIES.map((family) => `${family}-${name}`));
    if (symbol) return symbol.dataset.sky ? framed(symbol, name) : make("span", "icon", drawing(symbol));
    if (emoji.get(name)) return make("span", "icon emoji", make("b", "", emoji.get(name)));
  }
  return null;
}

/** The first of these pictures, standing in a place. A place that is not drawn gets a general one. */
export function inBackdrop(place, ...names) {
  const own = namedPicture(...names);
  const isPlace = own?.matches(".place");
  const frame = isPlace ? own : framed(first([`place-${place}`, "place-somewhere"]), "place");
  frame.firstChild.setAttribute("viewBox", "0 0 100 100");
  frame.firstChild.setAttribute("preserveAspectRatio", "xMidYMid slice");
  if (own && !isPlace) frame.append(make("span", "subject", own));
  return frame;
}

/** A numbered shape of its own colour, for what has no picture or shares one with a neighbour. */
export function token(number, sign = number) {
  const shapes = [...symbols.keys()].filter((id) => id.startsWith("token-"));
  return make("span", "icon token", drawing(symbols.get(shapes[(number - 1) % shapes.length])), make("b", "", sign));
}

/** A die showing a number or a Fate face; without one, a die that is still to be rolled. */
export function die(sides, face) {
  const fate = symbols.get(`face-${face}`);
  if (fate) return described(make("span", "die", drawing(fate)), face);
  const shape = drawing(find("die", [sides === "F" ? 6 : sides]));
  const known = typeof face === "number";
  return make("span", `die d${sides}`, shape, make("b", known ? "" : "unknown", known ? face : "?"));
}

export function parseDice(notation) {
  const [, count, sides] = /^(\d+)d(\d+|F)/.exec(notation);
  return { count: Number(count), sides };
}
