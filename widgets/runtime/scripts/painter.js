// Shows each new drawing in place of the last, and looks after the focus and what is in view.

import { MIRRORS } from "./drafts.js";
import { Dragging } from "./dragging.js";
import { findAll, morph, parsed } from "./elements.js";
import { Guests } from "./guests.js";
import { languageBar } from "./language.js";
import { followLook } from "./look.js";
import { glossary } from "./terms.js";
import { planTravel } from "./travel.js";
import { readingAloud } from "./voice.js";

const FOCUSABLE = "button:not([aria-disabled], .od-read), input:not([type=file]), textarea";

// Each is called once for each widget, and may return { prepare, drawn, removed }.
// `prepare` may add to a drawing before it is shown, and `redraw` shows the last drawing again.
const EXTENSIONS = [languageBar, followLook, glossary, readingAloud];

export class Painter {
  #html;
  #clicked;

  // `isAnswering` says whether a drawing is the answer to a click on this page.
  constructor({ model, frame, body, drafts, notices, send, isAnswering }) {
    Object.assign(this, { model, frame, body, drafts, send, isAnswering });
    this.guests = new Guests(model.widget_manager, notices);
    this.dragging = new Dragging(body, send);
    const redraw = () => {
      this.#patch(parsed(this.#html));
      drafts.fill();
    };
    this.extended = EXTENSIONS.map((extend) => extend({ frame, body, model, redraw }) ?? {});
    body.addEventListener("click", ({ target }) => (this.#clicked = target.closest("[data-focus]")), true);
  }
  get dialog() {
    return this.body.querySelector(":scope > dialog");
  }
  draw() {
    const { model, body } = this;
    // Jupyter reports each message twice: once for the drawing, and once for the signal.
    const html = model.get("_html");
    const next = html !== this.#html && parsed(html);
    this.#html = html;
    // Closing it gives the focus back to the button that opened it.
    if (next && !next.querySelector("dialog")) this.dialog?.close();
    const refocus = this.#planFocus();
    const [lang, dir] = model.get("_signal").language;
    Object.assign(this.frame, { lang, dir });
    if (next) this.#patch(next);
    this.guests.seat(body);
    this.drafts.fill();
    this.extended.forEach(({ drawn }) => drawn?.());
    this.#openDialog();
    refocus();
  }
  remove() {
    this.guests.seat(null);
    this.dragging.stop();
    this.extended.forEach(({ removed }) => removed?.());
  }
  #patch(next) {
    const { body } = this;
    this.extended.forEach(({ prepare }) => prepare?.(next));
    const revealed = findAll(body, "[data-reveal]").map(({ dataset }) => dataset.reveal);
    const replied = this.#replies().map((reply) => reply.textContent);
    const travel = planTravel(body, next, this.dragging.land());
    morph(body, next);
    travel();
    this.dragging.mark();
    const news = findAll(body, "[data-reveal]").find(({ dataset }) => !revealed.includes(dataset.reveal));
    const reply = this.#replies().find(({ textContent }) => !replied.includes(textContent));
    if (this.isAnswering()) (news ?? reply)?.scrollIntoView({ block: "nearest" });
  }
  // The verdicts in the part of the page that was clicked last.
  #replies() {
    return this.#clicked?.isConnected ? [...this.#clicked.querySelectorAll(".od-verdict")] : [];
  }
  #openDialog() {
    const { dialog } = this;
    if (!dialog || dialog.open || !this.body.offsetWidth) return;
    // Not by a click, which a page that is covered would never get.
    const cancel = () => {
      this.drafts.revert(MIRRORS);
      this.send(dialog.querySelector("[data-cancel]").dataset.click);
    };
    dialog.onclose = () => setTimeout(() => dialog.isConnected && cancel());
    dialog.showModal();
  }
  // Notes where the focus is. The function that it returns passes it on, after the drawing.
  #planFocus() {
    const { body } = this;
    const focused = body.contains(document.activeElement) && document.activeElement;
    const near = focused && focused.closest("[data-focus]");
    const awaited = findAll(body, "[data-awaited]");
    return () => {
      const wanted = findAll(body, "[data-awaited]").find((one) => !awaited.includes(one));
      // Safari gives a clicked button no focus.
      if (wanted && (focused || this.isAnswering())) return wanted.focus({ preventScroll: true });
      if (!focused || focused.isConnected) return;
      const area = near?.isConnected ? near : body;
      const field = area.querySelector("form input[type=text]");
      const heir = field ?? area.querySelector(".od-main") ?? area.querySelector(FOCUSABLE);
      (heir ?? Object.assign(area, { tabIndex: -1 })).focus({ preventScroll: true });
    };
  }
}
