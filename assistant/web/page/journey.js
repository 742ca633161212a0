// How far the heroes have come: the place, the goal, their things and friends, and the chapters.

import { described, make } from "./draw.js";
import { icon, inBackdrop, portrait, namedPicture, token } from "./pictures.js";

export function scenery({ scenery: places, backdrop }) {
  const names = places.map(({ picture }) => picture);
  const picture = backdrop ? inBackdrop(backdrop, ...names) : namedPicture(...names);
  return described(make("div", "scenery", picture), places[0].title);
}

/** A hero's power and items. Those that are used up are faded. */
export function kit(things) {
  const drawn = things.map((thing, n) => {
    const picture = thing.icon ? icon(thing.icon, "power") : (namedPicture(thing.picture) ?? token(n));
    picture.classList.toggle("used", thing.done);
    return described(picture, thing.title);
  });
  const box = make("span", "kit", drawn);
  box.classList.toggle("full", things.length > 5);
  return box;
}

export function friends(display) {
  const pet = display.sidekick ? [{ title: display.sidekick, picture: `pet_${display.sidekick}` }] : [];
  return [...pet, ...display.friends].map(({ title, picture }) =>
    described(namedPicture(picture) ?? portrait("hero", title), title),
  );
}

/** Where this chapter is among the others, and a star for each step toward its goal. */
export function goal({ title, steps, done, chapters, chapter }) {
  const stars = Array.from({ length: steps }, (_, n) => icon(n < done ? "special" : "step"));
  const dots = chapters.map((each, n) => make("i", n + 1 === chapter ? "here" : each.done ? "done" : ""));
  return [
    described(make("span", "steps", stars, icon("goal")), `${title}: ${done}/${steps}`),
    dots.length > 1 ? described(make("span", "dots", dots), `${chapter}/${dots.length}`) : "",
  ];
}

/** Between chapters: those that are finished, the next, and the ones still to come. */
export function chapterMap({ chapters, chapter }) {
  const stops = chapters.map(({ title, picture, done }, n) => {
    const state = done ? "done" : n === chapter ? "next" : "ahead";
    const sign = done ? icon(n + 1 === chapter ? "won" : "yes") : state === "next" && icon("next_chapter");
    return described(make("span", `stop ${state}`, namedPicture(picture) ?? token(n + 1), sign), title);
  });
  const map = make("div", "map", stops);
  map.style.setProperty("--across", stops.length > 3 ? Math.ceil(stops.length / 2) : stops.length);
  return map;
}
