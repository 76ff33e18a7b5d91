// Prints one element, without the page around it. The stylesheet hides all but its copy.

import { make } from "./elements.js";
import { write } from "./storage.js";

export function printOnly(button) {
  const selector = button.dataset.print;
  const original = button.closest(`:has(${selector})`).querySelector(selector);
  const { lang } = original.closest("[lang]");
  const sheet = make("div", { class: "od od-printed", lang }, original.cloneNode(true));
  document.querySelector(".od-printed")?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

// Opens a plain page to print, with more exercises. The new tab starts with a copy of this one's session.
export function openWith({ dataset }) {
  write("sessionStorage", "oddice:added", { html: dataset.adds, address: dataset.opens });
  open(`${dataset.opens}#added`);
  write("sessionStorage", "oddice:added", null);
}
