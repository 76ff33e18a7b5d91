// Dice glide from one drawing to the next.

import { findAll } from "./elements.js";

const GLIDE = { id: "travel", duration: 380, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Its centre on the screen, and its size before any turning or scaling.
export function spotOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: node.offsetWidth ?? width, height: node.offsetHeight ?? height };
}

// A die may be a bare box, which takes its colour and shape from where it lies.
export function copyOf(node) {
  const copy = node.cloneNode(true);
  const { backgroundColor, borderRadius } = getComputedStyle(node);
  Object.assign(copy.style, { backgroundColor, borderRadius });
  return copy;
}

// A copy of a die that floats above the page and takes no clicks.
export class Carried {
  constructor(body, copy, { x, y, width, height }) {
    this.node = Object.assign(document.createElement("div"), { className: "od-carried", inert: true });
    this.node.append(copy);
    Object.assign(this.node.style, { width: `${width}px`, height: `${height}px` });
    body.parentNode.append(this.node);
    // Measured, because in JupyterLab "fixed" is not relative to the window.
    this.origin = spotOf(this.node);
    this.moveTo({ x, y });
  }
  moveTo({ x, y }) {
    this.node.style.translate = `${x - this.origin.x}px ${y - this.origin.y}px`;
  }
  vanishAt(spot, scale) {
    if (isStill() || !spot) return this.node.remove();
    const from = { translate: this.node.style.translate, scale: 1 };
    this.moveTo(spot);
    const flight = this.node.animate([from, { scale }], GLIDE);
    flight.onfinish = flight.oncancel = () => this.node.remove();
  }
}

// The drawing is already final and takes clicks. Only its look lags behind.
function glide(node, from, to) {
  const start = { offset: 0, translate: `${from.x - to.x}px ${from.y - to.y}px`, scale: from.width / to.width };
  const button = node.matches("button") ? node : node.querySelector("button");
  for (const part of button?.children ?? [node]) {
    part.animate([start], GLIDE);
    part.animate({ zIndex: [2, 2], pointerEvents: ["none", "none"] }, GLIDE);
  }
}

const glidesOf = (node) => node.getAnimations({ subtree: true }).filter(({ id }) => id === GLIDE.id);

// Notes where things are before `next` is shown. The function that it returns sets them moving.
export function planTravel(body, next, dropped) {
  if (isStill()) return () => {};
  const before = new Map();
  for (const node of findAll(body, "[data-travels]")) {
    const { travels: id, to } = node.dataset;
    before.set(id, { node, spot: spotOf(node), to, copy: to && copyOf(node) });
  }
  const origins = new Map();
  for (const { dataset } of next.querySelectorAll("[data-travels][data-from]")) {
    const [origin] = before.has(dataset.travels) ? [] : findAll(body, dataset.from);
    if (origin) origins.set(dataset.travels, spotOf(origin));
  }
  return () => {
    const journeys = [];
    for (const node of findAll(body, "[data-travels]")) {
      const id = node.dataset.travels;
      const old = before.get(id);
      before.delete(id);
      const to = spotOf(node);
      // A line of text above it may come or go, which is no journey.
      if (old?.node === node && Math.abs(old.spot.x - to.x) < 2) continue;
      const fromOrigin = origins.has(id) && { ...origins.get(id), width: to.width / 2 };
      journeys.push([node, id === dropped?.id ? dropped.spot : (old?.spot ?? fromOrigin)]);
    }
    journeys.forEach(([node]) => glidesOf(node).forEach((animation) => animation.cancel()));
    for (const [node, from, to] of journeys.map((journey) => [...journey, spotOf(journey[0])])) {
      if (from?.width && to.width && Math.hypot(from.x - to.x, from.y - to.y) > 2) glide(node, from, to);
    }
    for (const { spot, to, copy } of before.values()) {
      const [home] = to ? findAll(body, to) : [];
      if (home && spot.width) new Carried(body, copy, spot).vanishAt(spotOf(home), 0.3);
    }
  };
}
