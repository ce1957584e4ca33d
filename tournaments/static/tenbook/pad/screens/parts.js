// Small pieces that several screens use.
import { h } from "../dom.js";

export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);
export const title = (...words) => h("h2", { tabindex: -1 }, words);
export const primary = (label, onclick, props) => button(label, onclick, { class: "primary", ...props });
export const back = (pad, label = "Back") => h("div.foot", {}, button(label, () => pad.app.open("")));
export const choices = (...buttons) => h("div.choices", {}, buttons);
export const explained = (label, detail) => [h("b", {}, label), h("small", {}, detail)];
export const keys = (label, ...buttons) => h("div.keys", { role: "group", "aria-label": label }, buttons);
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
