// Which language a widget asks for.

import { morph, parsed } from "./elements.js";
import { read, write } from "./storage.js";

// Our own pages know their language. Elsewhere it is the browser's.
export function languages() {
  const { oddiceRoot, oddicePicked } = document.body.dataset;
  if (oddicePicked) return { languages: [oddicePicked], picked: true };
  return { languages: oddiceRoot ? [document.documentElement.lang] : [...navigator.languages] };
}

// Stock Voilà has no header of ours, so its first widget puts a title and the switch above the page.
export function languageBar({ model }) {
  if (!model.get("_signal").isStock) return;
  const picked = read("sessionStorage", "oddice:language") ?? read("localStorage", "oddice:language");
  if (picked) document.body.dataset.oddicePicked ??= picked;
  if (document.querySelector(".od-top-bar")) return;
  const bar = Object.assign(document.createElement("div"), { className: "od od-top-bar" });
  (document.getElementById("rendered_cells") ?? document.body).prepend(bar);
  bar.onclick = ({ target }) => {
    const code = target.dataset.language;
    if (!code) return;
    ["sessionStorage", "localStorage"].forEach((area) => write(area, "oddice:language", code));
    document.body.dataset.oddicePicked = code;
    bar.querySelector(".od-language").open = false;
    bar.querySelector(".od-language summary").focus();
    dispatchEvent(new Event("oddice:language"));
  };
  model.on("change:_signal", () => {
    const { bar: innerHTML, language: [lang, dir] } = model.get("_signal");
    if (!innerHTML) return;
    morph(bar, parsed(innerHTML));
    Object.assign(bar, { lang, dir });
    document.title = bar.querySelector("h1")?.textContent ?? document.title;
  });
}
