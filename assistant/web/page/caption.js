// What Raven says and what it understood. A long tale moves on at a reader's pace, and its
// question stays in view below it.

import { byId, changeWatcher, described, make } from "./draw.js";
import { overflows, squeeze } from "./fit.js";
import { icon } from "./pictures.js";

const WORD = 380; // milliseconds
const REMARK = 3000; // that a remark stays, beyond the time to read it
const UNHEARD = ["touch", "no_microphone", "no_model"];

const say = byId("say");
const changed = changeWatcher();
let pacer = 0;
let remarkTimer = 0;
let byTouch = false;

const readingTime = (text) => text.split(" ").length * WORD;

function markMore() {
  byId("caption").classList.toggle("more", say.scrollHeight - say.scrollTop > say.clientHeight + 8);
}

/** Keeps the line that a reader has reached in view. */
function readOn(line) {
  const height = parseFloat(getComputedStyle(say).lineHeight);
  const [lines, inView] = [Math.round(say.scrollHeight / height), Math.floor(say.clientHeight / height)];
  say.scrollTop = (line - Math.max(0, inView - 1)) * height;
  if (line + 1 < lines) pacer = setTimeout(() => readOn(line + 1), readingTime(say.textContent) / lines);
}

function drawHeard({ heard, understood, ok }, words) {
  const sign = described(icon(ok ? "yes" : "help"), words[ok ? "heard" : "not_heard"]);
  byId("heard").replaceChildren(...(heard ? [sign, make("span", "", understood ?? heard)] : []));
  byId("heard").classList.toggle("refused", !ok);
}

/** False if it is already showing. */
export function drawCaption({ caption, words }, status) {
  if (status) byTouch = UNHEARD.includes(status.hearing);
  if (!changed([caption.number, byTouch])) return false;
  const [tale, question] = byTouch ? caption.touch : caption.voice;
  say.textContent = tale.join(" ");
  byId("question").textContent = question.join(" ");
  byId("caption").classList.remove("unfolded");
  clearTimeout(pacer);
  say.scrollTop = 0;
  pacer = setTimeout(() => readOn(0));
  drawHeard(caption, words);
  return true;
}

/** A remark that leaves the caption standing, such as what a held button does. */
export function showRemark(sentences) {
  const text = (byId("remark").textContent = sentences.join(" "));
  clearTimeout(remarkTimer);
  if (text) remarkTimer = setTimeout(() => showRemark([]), readingTime(text) + REMARK);
}

export function fitCaption() {
  const [caption, question] = [byId("caption"), byId("question")];
  squeeze([caption], 0.69, () => overflows(say) || overflows(question));
  if (overflows(question)) squeeze([caption], 0.55, () => overflows(question));
  markMore();
}

/** A tap on the paper unfolds the whole tale, and another folds it away. */
function unfold(open) {
  byId("caption").classList.toggle("unfolded", open);
  clearTimeout(pacer);
  say.scrollTop = 0;
  fitCaption();
}

byId("caption").onclick = ({ currentTarget: paper }) =>
  unfold(!paper.matches(".unfolded") && say.scrollHeight > say.clientHeight + 8);
say.onscroll = markMore;
say.onpointerdown = say.onwheel = () => clearTimeout(pacer);
