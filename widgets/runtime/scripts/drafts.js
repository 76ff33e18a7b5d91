// Half-typed fields outlast a redraw and a reload.

import { findAll } from "./elements.js";
import { read, write } from "./storage.js";

export const FIELDS = "input:not([type=file], [type=hidden]), select, textarea";
export const MIRRORS = "[data-mirrors] [name]";
export const AS_TYPED = "[data-sends-itself=as-typed] input";

// What the drawing gives a field, whatever has been typed over it.
function drawnIn(field) {
  if (field.type === "radio") return field.form.querySelector(`[name="${field.name}"][checked]`)?.value ?? "";
  if (field.options) return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
  return field.defaultValue;
}

function put(field, value) {
  if (field.type === "radio") field.checked = field.value === value;
  else if (field.value !== value) field.value = value;
  if (field.type === "range") shade(field);
}

// What is half typed or half drawn in a form, kept by its place until the form has been taken.
// A draft lies over the value that was drawn, and goes when that changes. A form that mirrors has none.
export class Drafts {
  #seen = new WeakMap();
  // All that a field which is sent as it is typed has held, since the drawing last caught up with it.
  #held = new WeakMap();

  constructor(key, body, member) {
    this.key = `${key}|drafts`;
    this.member = member;
    this.body = body;
    const sent = read("localStorage", this.key);
    if (sent?.member !== member) write("localStorage", this.key, null);
    const [own, left] = [read("sessionStorage", this.key), sent].map((kept) => kept?.member === member && kept?.typed);
    this.forms = own || left || {};
    this.wereLeft = Boolean(left && !own);
  }
  // Until the form has been taken, even if its tab is closed.
  outlastTheTab() {
    write("localStorage", this.key, { member: this.member, typed: this.forms });
  }
  place(form) {
    const keys = [];
    for (let node = form; node !== this.body; node = node.parentNode) keys.push(node.dataset.key ?? "");
    const area = form.dataset.key ? form : form.parentNode.closest("[data-key], .od-body");
    const names = [...form.elements].map((field) => field.name);
    return `${keys.filter(Boolean)}|${[...area.querySelectorAll("form")].indexOf(form)}|${names[0]}`;
  }
  note(field) {
    const { form, name, value, type } = field;
    if (!form?.dataset.submit || !name || type === "file" || "mirrors" in form.dataset) return;
    if (field.matches(AS_TYPED)) this.#held.set(field, [...(this.#held.get(field) ?? []), value.trim()]);
    (this.forms[this.place(form)] ??= {})[name] = { value, over: drawnIn(field), lang: this.body.parentNode.lang };
    this.#save();
  }
  fill() {
    const { lang } = this.body.parentNode;
    for (const field of findAll(this.body, FIELDS)) {
      // A redraw takes a bar's shading back to the drawn height.
      if (field.type === "range") shade(field);
      const { name, form } = field;
      // A redraw may turn one field into another.
      const [drawn, last] = [drawnIn(field), this.#seen.get(field)];
      const before = last?.name === name ? last : undefined;
      if (before?.drawn === drawn && before.lang === lang) continue;
      this.#seen.set(field, { name, drawn, lang });
      // The echo of an earlier keystroke must not undo later ones.
      if (before && field.value !== drawn && this.#held.get(field)?.includes(drawn)) {
        this.note(field);
        continue;
      }
      this.#held.delete(field);
      const typed = (form && this.forms[this.place(form)]) ?? {};
      const draft = typed[name];
      // In another language, a drawn value that differs may only have been translated.
      const hasChanged = before?.lang === lang;
      const holds = draft && (draft.over === drawn || (draft.lang !== lang && !hasChanged));
      if (holds) put(field, draft.value);
      else if (before?.drawn !== drawn) put(field, drawn);
      if (!draft || holds || !hasChanged) continue;
      delete typed[name];
      this.#save();
    }
  }
  // Puts back what was drawn.
  revert(selector) {
    for (const field of findAll(this.body, selector)) put(field, drawnIn(field));
  }
  drop(place) {
    if (place) delete this.forms[place];
    else this.forms = {};
    write("localStorage", this.key, null);
    this.#save();
  }
  #save() {
    write("sessionStorage", this.key, { member: this.member, typed: this.forms });
  }
}

export const shade = (bar) => bar.parentNode.style.setProperty("--fill", bar.value / bar.max);
