// Keys on the screen for a name, a question or an idea, because a kiosk has no others. Real keys work too.

import { make } from "./draw.js";
import { icon } from "./pictures.js";
import { onTap } from "./touch.js";

export function keyboard({ words, hints }, { note, label, longest, capitals }, back, done, explain) {
  const title = note ?? label;
  const field = make("input", "");
  Object.assign(field, { maxLength: longest, placeholder: title, inputMode: "none", spellcheck: false });
  field.setAttribute("aria-label", title);
  const full = make("p", "full");
  const showIfFull = () => (full.textContent = field.value.length >= longest ? words.full : "");
  field.oninput = showIfFull;

  function key(face, label, edit) {
    const button = make("button", "", face);
    button.type = "button";
    button.setAttribute("aria-label", label);
    const type = () => {
      field.value = edit(field.value).slice(0, longest);
      field.scrollLeft = field.scrollWidth;
      showIfFull();
    };
    return onTap(button, type, { repeats: true });
  }
  const letter = (sign) =>
    key(sign.toUpperCase(), sign, (text) => text + (capitals && /(^|[ -])$/.test(text) ? sign.toUpperCase() : sign));
  const rows = words.keys.split(" ").map((row) => make("div", "keys", [...row].map(letter)));
  const space = key(icon("space"), words.space, (text) => (text ? `${text.trimEnd()} ` : ""));
  const erase = key(icon("erase"), words.erase, (text) => [...text].slice(0, -1).join(""));
  const finish = make("button", "finish", icon("yes"), words.done);
  const submit = () => field.value.trim() && done(field.value.trim());
  finish.type = "button";
  onTap(finish, submit, { hold: () => explain(hints.done) });

  const header = make("header", "", back, field, full);
  const form = make("form", "", header, rows, make("div", "keys last", erase, space, finish));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return form;
}
