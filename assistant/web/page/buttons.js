// Which buttons show, and what a tap does. Each says a sentence or opens more buttons.

import { diceGrid, drawRow, explanation } from "./button.js";
import { drawCue } from "./cue.js";
import { byId, capital, changeWatcher, label, make } from "./draw.js";
import { evenOut, fit, squeeze } from "./fit.js";
import { keyboard } from "./keyboard.js";
import { send } from "./link.js";
import { icon } from "./pictures.js";
import { buttonsChanged, onTap } from "./touch.js";

// Letters. In a full row of moves, a longer name goes beside its picture.
const wordyFrom = () => (matchMedia("(orientation: portrait)").matches ? 12 : 14);

const MOST_IN_THE_TRAY = 10; // pictures; more rise over the table, unless they stand for its pieces

const offersChanged = changeWatcher();
const soundChanged = changeWatcher();

let display = null;
let status = {};
let trayPath = []; // the buttons that have been opened, by `keyOf`
let sheetPath = null; // likewise, from More or a button of `chat`; null while the sheet is shut
let sides = []; // the ordinary dice that have been tapped so far
let naming = null; // the button whose name is being typed

const keyOf = (button) => [capital(button.label), button.twin].filter(Boolean).join(" ");
const say = (sentence) => send({ say: sentence, ticket: display.ticket });
const explain = (text, about) => send({ explain: text, about, ticket: display.ticket });

function go(change) {
  change();
  drawButtons();
  fitAllButtons();
}

const falls = (buttons) => buttons.flatMap((button) => (button.buttons ? falls(button.buttons) : button));

/** Once every ordinary die has been tapped, says the fall of Fate dice that they stand for. */
function addSide(button) {
  const faces = [...sides, button].map((side) => side.counts_as).sort();
  const fall = falls(display.pad).find((each) => `${[...each.faces].sort()}` === `${faces}`);
  if (fall) say(fall.say);
  else go(() => sides.push(button));
}

function press(button, path) {
  // Choosing a move is an answer too, though it takes a second tap to say it.
  if (button.buttons && path === trayPath && status.raven === "speaking") send({ sound: "skip" });
  if (button.counts_as) return addSide(button);
  if (button.takes_name) return go(() => (naming = button));
  if (path === trayPath && button.buttons?.some((each) => "row" in each)) return go(() => (sheetPath = [keyOf(button)]));
  if (button.buttons) return go(() => path.push(keyOf(button)));
  say(button.say);
  if (sheetPath && !button.stays) go(() => (sheetPath = naming = null));
}

const wire = (element, button, path) =>
  onTap(element, () => press(button, path), { hold: () => explain(explanation(button), button.say) });
const row = (buttons, path) => drawRow(buttons, display).map((element, n) => wire(element, buttons[n], path));

function control(name, act, words = display.words[name]) {
  const element = make("button", "control", icon(name), label(words));
  element.dataset.control = name;
  element.type = "button";
  return onTap(element, act, { hold: () => explain(display.hints[name]) });
}

/** Follows a path as far as it still leads, and trims it there. */
function follow(buttons, path) {
  let opened = { buttons };
  path.forEach((key, depth) => {
    const next = opened.buttons.find((button) => button.buttons && keyOf(button) === key);
    if (next) opened = next;
    else path.length = depth;
  });
  return opened;
}

/** While a move wants its target, the pieces themselves can be tapped. */
function lightTargets(buttons) {
  for (const piece of byId("table").querySelectorAll(".piece")) {
    const places = piece.dataset.places.split(" ");
    const button = buttons.find((each) => each.aims_at?.some((place) => places.includes(place)));
    piece.classList.toggle("target", Boolean(button));
    piece.onpointerdown = piece.onclick = null;
    if (button) wire(piece, button, trayPath);
  }
}

/** A tap on a room goes there. Where it cannot, or if it is held, Raven says what the room is. */
function wireRooms() {
  byId("board")
    .querySelectorAll(".room")
    .forEach((element, n) => {
      const way = display.ways.find((each) => each.aims_at.includes(`rooms/${n}`));
      const tell = () => explain(display.rooms[n].about);
      if (way) element.dataset.say = way.say;
      else delete element.dataset.say;
      onTap(element, way ? () => say(way.say) : tell, { hold: tell });
    });
}

function drawTray() {
  const opened = follow([...display.moves, ...display.pad, ...display.pips, ...display.extras], trayPath);
  const isOpen = trayPath.length > 0;
  if (!isOpen) sides = [];
  const moves = isOpen ? opened.buttons : [...display.moves, ...display.pad];
  const extras = isOpen ? [] : [...display.pips, ...display.extras, ...display.chat];
  const elements = row([...moves, ...extras], trayPath);
  byId("moves").replaceChildren(...elements.slice(0, moves.length));
  byId("extras").replaceChildren(...elements.slice(moves.length));
  byId("tray").style.setProperty("--extras", extras.length);
  byId("tray").style.setProperty("--extra-columns", Math.ceil(extras.length / 2));
  const shown = sides.length ? { dice: sides.map((side) => Number(side.label)) } : opened;
  drawCue(display, isOpen ? shown : null, isOpen && control("back", () => go(() => trayPath.pop())));
  const pictures = moves.filter((button) => !button.faces && !button.aims_at);
  byId("tray").classList.toggle("raised", isOpen && pictures.length > MOST_IN_THE_TRAY);
  lightTargets(moves);
}

function drawSheet() {
  const sheet = byId("sheet");
  const shut = () => go(() => (sheetPath = naming = null));
  const opened = sheetPath && follow([{ label: display.words.more, buttons: display.more }, ...display.chat], sheetPath);
  if (sheetPath?.length === 0) sheetPath = naming = null;
  sheet.hidden = !sheetPath && !naming;
  byId("tray").inert = !sheet.hidden;
  byId("table").inert = !sheet.hidden || byId("tray").matches(".raised");
  if (sheet.hidden) return sheet.replaceChildren();
  if (naming) {
    // What has been typed outlasts a reminder from Raven.
    if (sheet.querySelector("form")) return;
    const done = (name) => {
      say(naming.say + name);
      shut();
    };
    sheet.replaceChildren(
      keyboard(
        display,
        naming,
        control("back", () => go(() => (naming = null))),
        done,
        explain,
      ),
    );
    return sheet.querySelector("input").focus();
  }
  const back = sheetPath.length > 1 && control("back", () => go(() => sheetPath.pop()));
  const title = make("h1", "", sheetPath.slice(1).join(" › ") || sheetPath[0]);
  const rows = [];
  row(opened.buttons, sheetPath).forEach((element, n) => (rows[opened.buttons[n].row ?? 0] ??= []).push(element));
  const boxes = rows.map((elements) => make("div", "fitted", elements));
  sheet.replaceChildren(make("header", "", back, title, control("close", shut)), ...boxes);
}

/** Undo first closes whatever is open, as that is the last thing that was done. */
function undo(tool) {
  if (naming) return go(() => (naming = null));
  if (sheetPath) return go(() => (sheetPath = null));
  if (trayPath.length) return go(() => (trayPath = []));
  say(tool.say);
}

function drawTools() {
  const [back, again] = display.tools;
  const sound = (name) => control(name, () => send({ sound: name }));
  const mute = sound({ on: "mute", muted: "unmute" }[status.sound] ?? "no_speaker");
  mute.disabled = mute.dataset.control === "no_speaker";
  mute.classList.toggle("chosen", status.sound === "muted");
  byId("tools").replaceChildren(
    control("undo", () => undo(back), back.label),
    status.raven === "speaking" ? sound("skip") : control("repeat", () => say(again.say), again.label),
    mute,
    control("more", () => go(() => ([sheetPath, naming] = [sheetPath ? null : [display.words.more], null]))),
  );
}

function fitButtons(box, tallest) {
  const dice = box.querySelector(".fall")?.childElementCount;
  const keys = box.querySelector(".number");
  let shape = keys ? { aspect: 1, widest: 1.4 } : { aspect: 1.15, widest: 2.6 };
  const isFull = box.matches("#moves:has(> :nth-child(6)):not(:has(.portrait, small))");
  const wordy = isFull && [...box.querySelectorAll(".label")].some((each) => each.textContent.length > wordyFrom());
  if (wordy) shape = { aspect: 2.2, widest: 3.4 };
  if (dice) {
    const { across, down } = diceGrid(dice);
    shape = { aspect: (across / down) * 0.8, widest: (across / down) * 1.3 };
  }
  fit(box, { ...shape, tallest: dice || keys ? Math.min(tallest, 9) : tallest });
}

export function fitAllButtons() {
  const settingUp = document.body.classList.contains("setting-up");
  fitButtons(byId("moves"), settingUp ? 20 : 13);
  fitButtons(byId("extras"), 13);
  for (const box of document.querySelectorAll("#sheet > .fitted")) fitButtons(box, 14);
  for (const box of document.querySelectorAll(".wanted")) fit(box, { aspect: 1, tallest: 9, rigid: true });
  squeeze(document.querySelectorAll(".label"), 0.45);
  for (const box of document.querySelectorAll(".fitted")) evenOut(box.querySelectorAll(".label"));
}

function drawButtons() {
  drawTray();
  drawSheet();
  drawTools();
}

export function showButtons(next) {
  // Raven's own remarks leave a half-chosen move open, and the button under a finger in place.
  const answered = next.caption.number !== display?.caption.number && next.caption.heard !== null;
  display = next;
  wireRooms(); // the table may have been drawn afresh
  const { moves, pad, extras, chat, more, cue, turn, over, roll, heroes, monsters, rooms } = display;
  const offers = [moves, pad, extras, chat, more, cue, turn, over, roll, heroes, monsters, rooms];
  if (!offersChanged(offers) && !answered) return;
  if (answered) trayPath = [];
  if (answered && !naming && sheetPath?.[0] !== display.words.more) sheetPath = null;
  drawButtons();
  fitAllButtons();
  buttonsChanged();
}

export function showSound(next) {
  status = next;
  if (!soundChanged([status.sound, status.raven === "speaking"])) return;
  drawTools();
  squeeze(byId("tools").querySelectorAll(".label"));
}
