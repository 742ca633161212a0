// How one button looks, and how a row of them is kept from looking alike.

import { capital, described, label, make } from "./draw.js";
import { die, hasIcon, icon, portrait, namedPicture, token } from "./pictures.js";

const isFate = (button) => button.faces && /^[a-z]/.test(button.faces[0]);

export const diceGrid = (count) => (count > 3 ? { across: Math.ceil(count / 2), down: 2 } : { across: count, down: 1 });
export const twinBadge = (twin) => twin && make("b", "twin", twin);

/** Null if there is no drawing of it. */
export function pictureOn(button) {
  const names = button.icons ?? [];
  const verb = !names.includes("pick") && names.some(hasIcon) && icon(...names);
  if (button.hero || button.monster) {
    const face = button.hero ? portrait("hero", button.hero, button.colour) : portrait("monster", button.monster);
    return make("span", "picture", face, verb, twinBadge(button.twin));
  }
  if (button.dice) {
    const dice = make(
      "span",
      "dice",
      button.dice.map((face) => die(typeof face === "number" ? 6 : "F", face)),
    );
    dice.style.setProperty("--across", Math.ceil(Math.sqrt(button.dice.length)));
    return make("span", "picture", dice, verb);
  }
  const own = button.pictures && namedPicture(...button.pictures);
  if (own) return own.matches(".icon") && !verb ? own : make("span", "picture", own, verb);
  if (button.pictures) return null; // its icon is only a badge
  return verb || null;
}

function chips(button, words, healthIcon) {
  const chip = (kind, what, text) =>
    described(make("span", `chip ${kind}`, make("b", "", text), icon(what)), `${words[what]}: ${text}`);
  const costs = Object.entries(button.cost ?? {}).map(([what, count]) => chip("cost", what, `−${count}`));
  const health = button.health !== undefined && chip("", healthIcon, button.health);
  return [health && make("span", "chips left", health), costs.length > 0 && make("span", "chips", costs)];
}

function draw(button, place, display) {
  const element = make("button", button.chosen ? "chosen" : "");
  if (isFate(button)) {
    element.classList.add("fall");
    const { across, down } = diceGrid(button.faces.length);
    element.style.setProperty("--across", across);
    element.style.setProperty("--down", down);
    element.append(...button.faces.map((face) => die("F", face)));
  } else if (button.faces) {
    element.classList.add("key", typeof button.faces[0] === "number" ? "number" : "span");
    element.append(make("b", "", button.faces[0]), button.icons ? icon(...button.icons) : "");
  } else {
    const words = label(capital(button.label), button.note && make("small", "", capital(button.note)));
    const healthIcon = button.hero && display.heroes.some((hero) => "deck" in hero) ? "hand" : "hp";
    const name = button.icons?.includes("pick") ? capital(button.label) : button.label;
    const initial = name.match(/^\p{Lu}/u)?.[0]; // a name has no picture but its letter
    element.append(pictureOn(button) ?? token(place, initial), words, ...chips(button, display.words, healthIcon).filter(Boolean));
  }
  if (button.faces) element.setAttribute("aria-label", button.label);
  if (button.say && !button.takes_name) element.dataset.say = button.say;
  if (button.buttons) element.setAttribute("aria-haspopup", "true");
  if (button.chosen) element.setAttribute("aria-pressed", "true");
  return element;
}

/** The drawings and numbers on a button, without its colours, health or price. */
function look(element) {
  const parts = [...element.querySelectorAll(":is(use, b):not(.chips *)")];
  return parts.map((part) => part.getAttribute("href") ?? part.textContent).join(" ");
}

/** Elements for buttons that are on offer together. Those that share a picture get a token each. */
export function drawRow(buttons, display) {
  const elements = buttons.map((button, n) => draw(button, n + 1, display));
  const looks = elements.map(look);
  elements.forEach((element, n) => {
    if (looks.indexOf(looks[n]) === looks.lastIndexOf(looks[n])) return;
    const shared = element.firstChild;
    if (shared.querySelector(".portrait")) return shared.append(token(n + 1));
    const picture = make("span", "picture", token(n + 1));
    shared.replaceWith(picture);
    picture.append(shared);
  });
  return elements;
}

/** What Raven says while it is held down. */
export function explanation(button) {
  const name = [button.label.replace("–", " to "), button.twin].filter(Boolean).join(" ");
  const parts = [name, button.note, button.hint].filter(Boolean).map(capital);
  return parts.map((part) => (/[.!?]$/.test(part) ? part : `${part}.`)).join(" ");
}
