// Marks the first mention of each term, and shows its meaning beneath. The terms are in oddice/course/glossary.py.

import { CONTROLS, make } from "./elements.js";

const WITH_TERMS = ".od-prose, .od-prompt, .od-verdict, .od-omen, .od-rules p, figcaption";
export const NO_AIDS = ".od-slide, [data-still], [data-embed]";
const NO_TERMS = `${NO_AIDS}, ${CONTROLS}, label, math, code, svg, bdi, dialog, [data-click], [role=img]`;

// A prompt may be a grid, which would give each of its pieces a row.
export function inOnePiece(node) {
  if (!node.matches(".od-prompt")) return node;
  if (!node.querySelector(":scope > .od-words")) node.append(make("span", { class: "od-words" }, ...node.childNodes));
  return node.firstChild;
}

// The longest form comes first, so that "sample space" is not taken for "sample".
function finder(terms) {
  const forms = terms
    .flatMap(([name, topic, all]) => all.split(",").map((form) => ({ name, topic, form: form.trim() })))
    .filter(({ form }) => /[\p{L}\p{Sm}]/u.test(form))
    .sort((a, b) => b.form.length - a.form.length);
  const wild = { "*": "\\p{L}*", "#": "\\d+", "'": "['’]", "’": "['’]" };
  const pattern = ({ form }) =>
    form.replace(/^!/, "").replace(/[^\p{L}\p{M}\d]/gu, (c) => wild[c] ?? (c.trim() ? `\\u{${c.codePointAt().toString(16)}}` : "\\s+"));
  return { forms, any: new RegExp(`(^|[^\\p{L}])(?:(${forms.map(pattern).join(")|(")}))(?!\\p{L})`, "giu") };
}

export function glossary({ body, model, redraw }) {
  let aids, find, opened;
  let meanings = {};

  function mark(text, hasBoard, seen) {
    const place = text.parentNode;
    const scope = place.closest(".od-step, .od-fold, .od-task, .od-felt");
    const met = seen.get(scope) ?? seen.set(scope, new Set()).get(scope);
    const isAsking = place.closest("[data-closed-book]") ?? place.closest(".od-box")?.querySelector(".od-options [data-click], textarea");
    // A reply beside a diagram means its boxes, not those on a card.
    const isOfBlanks = place.closest(".od-verdict")?.closest(".od-box")?.querySelector(".od-blank");
    const isMathsOnly = isOfBlanks ?? place.closest("[data-maths-only]");
    let taken = 0;
    for (const found of text.data.matchAll(find.any)) {
      const { name, topic, form } = find.forms[found.slice(2).findIndex(Boolean)];
      if (form[0] === "!" || met.has(name) || topic === (hasBoard ? "card" : "board") || (isAsking && topic === "maths")) continue;
      if (isMathsOnly && topic !== "maths") continue;
      met.add(name);
      const words = text.splitText(found.index + found[1].length - taken);
      text = words.splitText(found[0].length - found[1].length);
      taken = found.index + found[0].length;
      const key = `${name} ${[...seen.keys()].indexOf(scope)}`;
      const state = { class: "od-term", role: "button", tabindex: 0, "aria-expanded": key === opened };
      words.replaceWith(make("span", { ...state, "data-term": name, "data-key": key }, words.data));
    }
    if (taken) inOnePiece(place);
  }

  function explain(term) {
    const close = make("button", { type: "button", class: "od-button od-quiet", "aria-label": aids.close }, "✕");
    const card = make("div", { class: "od-meaning", role: "status", "data-key": "meaning" });
    card.innerHTML = meanings[term.dataset.term];
    card.append(close);
    const block = term.closest(".od-herald, .od-verdict, .od-table, .od-prompt, figure") ?? term.closest("p, li") ?? term.closest(WITH_TERMS);
    block.matches("li") ? block.append(card) : block.after(card);
  }

  function show(term) {
    opened = term?.dataset.key;
    // The last request for it may have been lost.
    if (term && !meanings[term.dataset.term]) delete meanings[term.dataset.term];
    redraw();
    body.querySelector(".od-meaning")?.scrollIntoView({ block: "nearest" });
  }

  const current = () => body.querySelector(".od-term[aria-expanded=true]");

  function hear(event) {
    const { target, key } = event;
    if (target.closest(".od-body") !== body) return;
    const term = target.closest(".od-term");
    if (term && [undefined, "Enter", " "].includes(key)) {
      event.preventDefault();
      show(term === current() ? null : term);
    } else if (opened && (key ? key === "Escape" : target.closest(".od-meaning > button"))) {
      event.stopPropagation();
      current()?.focus();
      show(null);
    }
  }
  body.addEventListener("click", hear);
  body.addEventListener("keydown", hear);

  return {
    prepare(next) {
      const { reading = aids } = model.get("_signal");
      if (!reading) return;
      if (reading !== aids) [aids, find, meanings] = [reading, finder(reading.terms), {}];
      const hasBoard = next.querySelector(".od-odicey, .od-rules");
      const [texts, seen] = [new Set(), new Map()];
      for (const area of next.querySelectorAll(WITH_TERMS)) {
        const walker = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) texts.add(walker.currentNode);
      }
      for (const text of texts) if (!text.parentNode.closest(NO_TERMS)) mark(text, hasBoard, seen);
      const term = next.querySelector(".od-term[aria-expanded=true]");
      if (!term) opened = null;
      else if (meanings[term.dataset.term]) explain(term);
      else if (!(term.dataset.term in meanings)) {
        meanings[term.dataset.term] = "";
        model.send({ kind: "meaning", term: term.dataset.term });
      }
    },
    drawn() {
      const { reading = aids, meaning, top } = model.get("_signal");
      if (reading !== aids) redraw();
      else if (meaning && !meanings[meaning[0]]) {
        meanings[meaning[0]] = meaning[1];
        show(current());
      } else if (top && opened) show(null);
    },
  };
}
