// Beside the buttons: whose turn it is, and a picture of what is being asked.

import { pictureOn, twinBadge } from "./button.js";
import { byId, capital, label, make } from "./draw.js";
import { die, parseDice, portrait } from "./pictures.js";

function wanted(display) {
  const { count, sides } = parseDice(display.roll);
  const dice = make(
    "span",
    "wanted fitted",
    Array.from({ length: count }, () => die(sides)),
  );
  return make("div", "roll", dice, sides !== "F" && label(`d${sides}`));
}

/** `opened` is the button whose row is showing, if any, and `back` closes that row. */
export function drawCue(display, opened, back) {
  const hero = !display.over && display.heroes.find((piece) => piece.hero === display.turn);
  const face = hero && make("span", "picture mover", portrait("hero", hero.kind, hero.colour), twinBadge(hero.twin));
  const topic = pictureOn(opened?.faces ? display.cue : (opened ?? display.cue));
  const turn = hero && label(display.words.turn.split("{who}").join(capital(hero.title)));
  const foot = back || (display.roll ? wanted(display) : turn);
  const pictures = (face || topic) && make("div", "cue", face, topic);
  byId("cue").replaceChildren(...[pictures, foot].filter(Boolean));
}
