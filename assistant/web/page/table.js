// The table: heroes on one side, monsters or the scenery on the other, and the dice between.

import { drawBoard } from "./board.js";
import { byId, changeWatcher, make } from "./draw.js";
import { fit, rem, squeeze } from "./fit.js";
import { die, icon, parseDice } from "./pictures.js";
import { drawHero, drawMonsters, isCounted, tallies } from "./pieces.js";
import { chapterMap, friends, goal, scenery } from "./journey.js";

const DRAWN = "game turn over outcome heroes monsters tallies foe sidekick scenery goal friends kits rooms".split(" ");
const MOST_FALLEN = 8;
const LEAST_NAMED = 12; // rem of height, below which a monster's card has no room for its name

const piecesChanged = changeWatcher();
const diceChanged = changeWatcher();
let before = null; // the last display's game, and each piece's health and element

function notice(display) {
  if (display.goal?.chapters.length && display.outcome) return chapterMap(display.goal);
  if (display.scenery.length) return scenery(display);
  const what = display.outcome ?? "no_monsters";
  const sign = icon(display.outcome ?? "explore");
  return make("div", `notice ${what}`, sign, make("span", "name", make("span", "", display.words[what] ?? what)));
}

function drawFallen(display) {
  const dice = display.fallen.flatMap(({ dice, faces, kept = [] }) => {
    const { count, sides } = parseDice(dice);
    return [...kept, ...faces].map((face) => die(faces.length < count && sides !== "F" ? "sum" : sides, face));
  });
  byId("fallen").replaceChildren(...dice.slice(-MOST_FALLEN));
}

/** A shake for a hit, a hop for healing, and a puff of smoke for a monster that has gone. */
function animate(pieces, withNumbers) {
  for (const { key, hp, element } of pieces) {
    const change = hp - before.pieces.get(key)?.hp;
    if (!before.pieces.has(key)) element.classList.add("arrives");
    if (!change) continue;
    element.classList.add(change < 0 ? "hit" : "healed");
    if (withNumbers) element.firstChild.append(make("b", "change", change < 0 ? `−${-change}` : `+${change}`));
  }
  for (const [key, { element }] of before.pieces) {
    if (!element.isConnected || pieces.some((piece) => piece.key === key)) continue;
    const { left, top, width } = element.querySelector(".portrait").getBoundingClientRect();
    const ghost = make("div", "ghost", element.querySelector(".portrait"));
    Object.assign(ghost.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
    document.body.append(ghost);
    setTimeout(() => ghost.remove(), 900);
  }
}

function drawPieces(display) {
  const heroes = display.heroes.map((hero, seat) => drawHero(display, hero, seat));
  // Where there are rooms, monsters are drawn in those.
  const monsters = display.outcome || display.rooms.length ? [] : drawMonsters(display);
  const pieces = [...heroes, ...monsters];
  if (before?.game === display.game) animate(pieces, isCounted(display, "hp"));
  before = { game: display.game, pieces: new Map(pieces.map((piece) => [piece.key, piece])) };
  const isMapped = display.rooms.length > 0 && !display.scenery.length;
  byId("table").classList.toggle("mapped", isMapped);
  drawBoard(display, isMapped);
  byId("heroes").dataset.count = heroes.length;
  byId("heroes").replaceChildren(...heroes.map((hero) => hero.element));
  byId("monsters").replaceChildren(...(monsters.length ? monsters.map((m) => m.element) : [notice(display)]));
  byId("tallies").replaceChildren(...tallies(display, display.tallies));
  byId("friends").replaceChildren(...friends(display));
  const hasFarToGo = !display.outcome && (display.goal?.steps || display.goal?.chapters.length);
  byId("goal").replaceChildren(...(hasFarToGo ? goal(display.goal) : []));
}

export function drawTable(display) {
  if (piecesChanged(DRAWN.map((part) => display[part]))) drawPieces(display);
  if (diceChanged(display.fallen)) drawFallen(display);
  byId("pinned").textContent = display.pinned;
  fitTable();
}

export function fitTable() {
  const monsters = byId("monsters");
  const picture = monsters.querySelector(".scenery, .map");
  if (picture) fit(monsters, { aspect: 1, tallest: 30, widest: picture.matches(".map") ? 3 : 1 });
  const named = !picture && fit(monsters, { aspect: 0.64, tallest: 19, rigid: true }) >= LEAST_NAMED * rem();
  if (!picture && !named) fit(monsters, { aspect: 0.84, tallest: LEAST_NAMED, rigid: true });
  monsters.classList.toggle("crowd", !picture && !named);
  fit(byId("fallen"), { aspect: 1, tallest: 7, rigid: true });
  squeeze([byId("pinned")], 0.55);
  squeeze(byId("table").querySelectorAll(".name, .room .label"), 0.75);
}
