// Cards, buttons and switches.

import { h } from "../dom.js";
/** @import {Child, Props} from "../dom.js" */

/** @param {string} title @param {...(Child | Child[])} contents */
export function card(title, ...contents) {
  return h("section.card", { key: title, "aria-label": title }, h("h2", {}, title), ...contents);
}

/**
 * Without an action, it is disabled but can still hold the focus.
 * @param {string} selector @param {(() => unknown) | false | null | undefined} action @param {Props} props
 * @param {...(Child | Child[])} contents
 */
export function control(selector, action, props, ...contents) {
  const onclick = action && (() => void action());
  return h(selector, { type: "button", "aria-disabled": !action, onclick, ...props }, ...contents);
}

/** @param {string} label @param {(() => unknown) | false | null | undefined} action @param {boolean} isPrimary */
export function button(label, action, isPrimary = false) {
  return control("button.button", action, { class: isPrimary && "primary" }, label);
}

/** @param {...Child} buttons */
export function row(...buttons) {
  return h("div.row", {}, buttons);
}

/** A button that stays pressed. @param {string} label @param {boolean} isOn @param {() => unknown} flip */
export function toggle(label, isOn, flip) {
  return control("button.button", flip, { "aria-pressed": isOn }, label);
}

/**
 * @param {string} name @param {Record<string, Child | Child[]>} labels By value.
 * @param {string} chosen @param {(value: string) => unknown} choose @param {boolean} disabled
 */
export function choice(name, labels, chosen, choose, disabled = false) {
  const options = Object.entries(labels).map(([value, label]) => {
    const checked = value === chosen;
    const input = h("input", { type: "radio", name, checked, disabled, onchange: () => choose(value) });
    return h("label", { class: checked && "chosen" }, input, label);
  });
  return h("div.choice", { role: "radiogroup", "aria-label": name, "aria-disabled": disabled }, options);
}

/** @param {string} name @param {Child} contents @param {string} [note] */
export function field(name, contents, note) {
  return h("div.field", {}, h("span", {}, name), contents, note && h("small", {}, note));
}

const STEP_ICONS = {
  "First position": "M6 5v14M18 5l-8 7 8 7",
  Undo: "M15 5l-8 7 8 7",
  Redo: "M9 5l8 7-8 7",
  "Last position": "M18 5v14M6 5l8 7-8 7",
};

/** @param {keyof STEP_ICONS} label @param {(() => unknown) | false | undefined} action @param {Props} [props] */
export function stepButton(label, action, props) {
  const text = (label === "Undo" || label === "Redo") && h("span", {}, label);
  return control(
    "button.button",
    action,
    { "aria-label": label, title: label, ...props },
    icon(STEP_ICONS[label]),
    text,
  );
}

/** @param {string} outline A path, in a square of 24. */
export function icon(outline) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: outline }));
}

export function waiting() {
  return h("p.note.waiting", {}, "Working it out…");
}
