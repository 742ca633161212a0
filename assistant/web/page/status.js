// What Raven is doing, and why the page cannot be played when it cannot.

import { byId, changeWatcher, label } from "./draw.js";
import { squeeze } from "./fit.js";
import { icon } from "./pictures.js";

const SLOW = 3000; // milliseconds without an answer to a tap
const LONG_AWAY = 30000;

const doingChanged = changeWatcher();
let timer = 0;

export function drawStatus(status, words) {
  byId("meter").hidden = status.level === null;
  [...byId("meter").children].forEach((bar, n) => bar.classList.toggle("lit", n < status.level));
  const doing = status.interruptible ? "interruptible" : status.raven;
  if (!doingChanged(doing)) return;
  byId("raven").dataset.doing = status.raven;
  byId("raven").classList.toggle("interruptible", doing === "interruptible");
  const text = label(words[doing]);
  byId("doing").replaceChildren(icon(status.raven), status.interruptible ? icon("listening") : "", text);
  squeeze([text]);
}

function banner(reason, words) {
  document.body.classList.add("away");
  byId("away").dataset.reason = reason;
  if (words) byId("away").lastElementChild.textContent = words[reason];
}

export function showPresent() {
  clearTimeout(timer);
  document.body.classList.remove("away");
  delete byId("away").dataset.reason;
}

export function showAway(words) {
  if (["away", "stopped"].includes(byId("away").dataset.reason)) return;
  clearTimeout(timer);
  banner("away", words);
  timer = setTimeout(() => banner("stopped", words), LONG_AWAY);
}

/** A tap has gone out. Unless a display comes, the page says so and asks for the display afresh. */
export function expectDisplay(words, refresh) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    banner("slow", words);
    timer = setTimeout(refresh, SLOW);
  }, SLOW);
}

addEventListener("pointerdown", () => {
  const shake = [{ rotate: "-14deg" }, { rotate: "14deg" }, { rotate: "0deg" }];
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (document.body.classList.contains("away")) byId("away").firstElementChild.animate(shake, 400);
});
