// Dragging a die is another way to make one click.

import { findAll } from "./elements.js";
import { Carried, copyOf, spotOf } from "./travel.js";

const DRAG_PIXELS = 10;
const FINGER_PIXELS = 44;
const DROP_WAITS_MS = 1000;

// Each place to drop on names one click for each die that it takes. Nothing is sent before the drop.
export class Dragging {
  #drag;
  #swallowsClick = false;

  constructor(body, send) {
    this.body = body;
    this.send = send;
    body.addEventListener("pointerdown", (event) => this.#press(event));
    body.addEventListener("click", (event) => this.#swallowsClick && event.stopPropagation(), true);
  }
  // Before a redraw: if a die has been dropped, says which and where, so that it travels on from there.
  land() {
    if (!this.#drag?.isDropped) return null;
    const { id, carried } = this.#drag;
    const spot = spotOf(carried.node);
    this.stop();
    carried.node.remove();
    return { id, spot };
  }
  // A redraw wipes the marks, and may withdraw the offer.
  mark() {
    const drag = this.#drag;
    if (!drag?.carried) return;
    const targets = this.#targets(drag.name).filter(({ click }) => drag.clicks.includes(click));
    if (!targets.length) return this.stop();
    const under = document.elementFromPoint(drag.at.x, drag.at.y);
    drag.target = targets.find(({ node }) => node.contains(under));
    for (const target of targets) target.node.dataset.takes = target === drag.target ? "now" : "";
    this.#source(drag.name)?.setAttribute("data-dragged", "");
  }
  stop() {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = null;
    drag.listening.abort();
    clearTimeout(drag.patience);
    for (const node of findAll(this.body, "[data-takes], [data-dragged]")) {
      delete node.dataset.takes;
      delete node.dataset.dragged;
    }
    const source = this.#source(drag.name);
    drag.carried?.vanishAt(source && spotOf(source), 1);
  }
  #source(name) {
    return findAll(this.body, "[data-drag]").find((node) => node.dataset.drag === name);
  }
  #targets(name) {
    const places = findAll(this.body, "[data-drop]");
    return places.map((node) => ({ node, click: JSON.parse(node.dataset.drop)[name] })).filter(({ click }) => click);
  }
  #press(event) {
    this.#swallowsClick = false;
    const source = event.target.closest("[data-drag]");
    if (!source || !event.isPrimary || event.button || source !== this.#source(source.dataset.drag)) return;
    const name = source.dataset.drag;
    const clicks = this.#targets(name).map(({ click }) => click);
    if (!clicks.length) return;
    this.stop();
    const listening = new AbortController();
    this.#drag = { name, clicks, listening, start: { x: event.clientX, y: event.clientY } };
    const options = { signal: listening.signal, capture: true };
    const hear = (type, listener) =>
      addEventListener(type, (heard) => heard.pointerId === event.pointerId && listener(heard), options);
    hear("pointermove", (move) => this.#move(move));
    hear("pointerup", () => this.#release());
    hear("pointercancel", () => this.stop());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.stop(), options);
  }
  #move({ clientX: x, clientY: y }) {
    const drag = this.#drag;
    const source = this.#source(drag.name);
    if (!source) return this.stop();
    if (!drag.carried && Math.hypot(x - drag.start.x, y - drag.start.y) < DRAG_PIXELS) return;
    if (!drag.carried) {
      const die = source.querySelector("[data-travels]") ?? source.querySelector("svg") ?? source;
      drag.id = die.dataset.travels ?? source.dataset.travels;
      const { width, height } = spotOf(die);
      const zoom = Math.max(1, FINGER_PIXELS / width);
      drag.carried = new Carried(this.body, copyOf(die), { x, y, width: zoom * width, height: zoom * height });
    }
    drag.at = { x, y };
    drag.carried.moveTo(drag.at);
    drag.hasLeft ||= !source.contains(document.elementFromPoint(x, y));
    this.mark();
  }
  #release() {
    const drag = this.#drag;
    // An unsteady hand that never left the die has only tapped it.
    if (!drag.hasLeft) return this.stop();
    this.#swallowsClick = true;
    setTimeout(() => (this.#swallowsClick = false));
    if (!drag.target) return this.stop();
    drag.listening.abort();
    drag.isDropped = true;
    drag.patience = setTimeout(() => this.stop(), DROP_WAITS_MS);
    this.send(drag.target.click);
  }
}
