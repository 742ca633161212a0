// Draws each display and status that comes from Raven.

import { fitAllButtons, showButtons, showSound } from "./buttons.js";
import { drawCaption, fitCaption, showRemark } from "./caption.js";
import { byId } from "./draw.js";
import { connect, takeOver } from "./link.js";
import { loadPictures, useEmoji } from "./pictures.js";
import { drawStatus, expectDisplay, showAway, showPresent } from "./status.js";
import { drawTable, fitTable } from "./table.js";

const RETRY = 1000; // milliseconds
const body = document.body;

let display = null;
let status = null;

function fitPage() {
  if (!display) return;
  fitCaption();
  fitTable();
  fitAllButtons();
}

function showDisplay(next) {
  // A Raven that has started again may have been upgraded, and this page with it.
  if (display && display.run !== next.run) return location.reload();
  showPresent();
  if (display?.ticket === next.ticket) return;
  display = next;
  useEmoji(display.emoji);
  body.classList.toggle("setting-up", display.turn === null);
  byId("opening").textContent = display.heroes.length ? "" : display.words.opening;
  drawCaption(display, status);
  showRemark(display.remark);
  fitCaption();
  drawTable(display);
  showButtons(display);
  body.dataset.ticket = display.ticket;
}

function showStatus(next) {
  status = next;
  if (!display) return;
  drawStatus(status, display.words);
  if (drawCaption(display, status)) fitCaption();
  showSound(status);
}

const handlers = {
  display: showDisplay,
  status: showStatus,
  away: () => showAway(display?.words),
  sent: () => expectDisplay(display.words, takeOver),
};

function start() {
  loadPictures().then(
    () => connect((kind, data) => handlers[kind](data)),
    () => setTimeout(start, RETRY),
  );
}

addEventListener("resize", fitPage);
addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
start();
