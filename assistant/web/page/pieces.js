// One hero's or monster's card.

import { twinBadge } from "./button.js";
import { capital, described, make, spaced } from "./draw.js";
import { hasIcon, icon, namedPicture, portrait } from "./pictures.js";
import { kit } from "./journey.js";

const NOT_TALLIED = new Set(["hp", "max_hp", "twin"]);
const FLEETING = new Set(["boost", "bells"]); // not shown while they are nought
const MOST_HEARTS = 6; // more are shown as a bar
const MOST_APART = 12; // in a bigger crowd, like monsters share a picture

export const isCounted = (display, what) => display.counted?.includes(what) ?? true;

function tally(display, what, count) {
  const words = display.words[what] ?? capital(spaced(what));
  const sign = hasIcon(what) ? icon(what) : make("small", "", words);
  return described(make("span", "tally", sign, make("b", "", count)), `${words}: ${count}`);
}

export function tallies(display, counts) {
  const shown = ([what, n]) => typeof n === "number" && !NOT_TALLIED.has(what) && (n || !FLEETING.has(what));
  return Object.entries(counts)
    .filter(shown)
    .map(([what, n]) => tally(display, what, n));
}

function health(display, piece) {
  if (!isCounted(display, "hp")) return null;
  const token = "deck" in piece ? "hand" : "hp";
  const most = Math.max(piece.hp, piece.max_hp);
  const row = make("span", `health ${token}`);
  if (most <= MOST_HEARTS) {
    for (let n = 0; n < most; n++) row.append(icon(n < piece.hp ? token : `${token}_lost`));
  } else {
    const bar = make("span", "bar", make("i", ""));
    bar.style.setProperty("--full", piece.hp / most);
    row.append(icon(token), make("b", "", piece.hp), bar);
  }
  return described(row, `${display.words[token]}: ${piece.hp}/${piece.max_hp}`);
}

function card(display, piece, picture, places) {
  const niche = make("span", "niche", picture, places.length === 1 && twinBadge(piece.twin));
  const plate = make("span", "name", make("span", "", capital(piece.title)));
  const element = make("div", "piece", niche, plate, health(display, piece));
  element.dataset.places = places.join(" ");
  return element;
}

export function drawHero(display, hero, seat) {
  const element = card(display, hero, portrait("hero", hero.kind, hero.colour), [`heroes/${seat}`]);
  const counts = Object.fromEntries(Object.entries(hero).filter(([what]) => isCounted(display, what)));
  if (isCounted(display, "hp")) element.append(make("span", "tallies", tallies(display, counts)));
  if (display.kits[hero.hero]) (element.querySelector(".tallies") ?? element).append(kit(display.kits[hero.hero]));
  if (hero.ally) element.firstChild.append(make("span", "badge ally", portrait("monster", hero.ally)));
  const own = hero.portrait && namedPicture(hero.portrait);
  if (own) element.firstChild.append(make("span", "badge own", own));
  const resting = hero.out || hero.hp === 0;
  if (resting) element.firstChild.append(make("span", "badge", icon("pause")));
  element.classList.toggle("resting", Boolean(resting));
  if (hero.hero === display.turn && !display.over) element.setAttribute("aria-current", "true");
  return { key: `hero ${hero.hero}`, hp: hero.hp, element };
}

export function drawMonsters(display) {
  const crowded = display.monsters.length > MOST_APART;
  const stacks = new Map();
  display.monsters.forEach((monster, place) => {
    const key = crowded ? `${monster.monster} ${monster.hp}` : place;
    stacks.set(key, [...(stacks.get(key) ?? []), place]);
  });
  const seen = new Map();
  return [...stacks.values()].map((places) => {
    const monster = display.monsters[places[0]];
    const kind = monster.monster;
    const element = card(
      display,
      monster,
      portrait("monster", kind),
      places.map((n) => `monsters/${n}`),
    );
    const badge = (classes, content, words) =>
      element.firstChild.append(described(make("span", `badge ${classes}`, content), words));
    if (places.length > 1) badge("", make("b", "", `×${places.length}`), places.length);
    if (monster.weakened) badge("", icon("weaken"), display.words.weakened);
    element.classList.toggle("foe", places.includes(display.foe));
    if (places.includes(display.foe)) badge("crossed", icon("horrified"), display.words.foe);
    if (monster.ac) element.firstChild.append(make("span", "armour", tally(display, "ac", monster.ac)));
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return { key: `monster ${kind} ${seen.get(kind)}`, hp: monster.hp, element };
  });
}
