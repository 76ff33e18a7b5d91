// No notice covers a control.

import { CONTROLS } from "./elements.js";

const overlap = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

const floating = new WeakMap();

// For as long as a notice shows, floats it at the highest place in view where it covers no control.
export function keepClear(notice) {
  clearTimeout(floating.get(notice));
  if (!notice.isConnected || notice.hidden) return;
  // Under a dialog, every point of the page is the dialog's.
  if (document.querySelector("dialog[open]")) return void floating.set(notice, setTimeout(() => keepClear(notice), 300));
  const page = notice.closest("body.od") ?? notice.parentNode;
  const controls = [...page.querySelectorAll(CONTROLS)]
    .filter((node) => node !== notice && !node.closest("dialog"))
    .filter((node) => node.matches("summary") || !node.closest("details:not([open])"))
    .map((node) => node.getBoundingClientRect());
  notice.style.translate = "";
  const { x, y, width, height } = notice.getBoundingClientRect();
  const area = page.getBoundingClientRect();
  let best = { covered: Infinity, left: x, top: y };
  for (let top = Math.max(0, area.top); best.covered && top + height <= innerHeight; top += 4) {
    for (const left of [area.right - width, area.left]) {
      if (!page.contains(document.elementFromPoint(left + width / 2, top + 1))) continue;
      const place = { left, top, right: left + width, bottom: top + height };
      const covered = controls.reduce((sum, control) => sum + overlap(place, control), 0);
      if (covered < best.covered) best = { covered, left, top };
    }
  }
  notice.style.translate = `${best.left - x}px ${best.top - y}px`;
  floating.set(notice, setTimeout(() => keepClear(notice), 300));
}
