// The browser's half of every widget. It shows its panel's HTML and reports clicks: it knows no rule.

import { Drafts, FIELDS, MIRRORS } from "./drafts.js";
import { listen } from "./events.js";
import { save } from "./files.js";
import { languages } from "./language.js";
import { keepClear } from "./notices.js";
import { Painter } from "./painter.js";
import { Shelf } from "./shelf.js";
import { Memory, randomId, read, write } from "./storage.js";

const RESEND_MS = 2500;
const UPLOAD_MS = 60_000;
const MESSAGE_BYTES = 8_000_000;
const IS_SAFARI = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);

// The page then drops its kernel, and Jupyter would throw at a timer's next message.
let hasChangedHands = false;
addEventListener("oddice:changed-hands", () => (hasChangedHands = true));

const storedAs = (name, page) => `oddice:${name.startsWith("|") ? page.pathname.replace(/\/$/, "") : ""}${name}`;

function render({ model, el }) {
  const post = (message) => hasChangedHands || model.send(message);
  el.innerHTML = `<div class="od" data-lm-suppress-shortcuts="true">
    <p class="od-notice od-floating" role="status" hidden></p>
    <p class="od-verdict" role="status" hidden></p>
    <div class="od-stack od-body tex2jax_ignore mathjax_ignore"></div>
    <p class="od-note" hidden></p>
    <div class="od-unseen" aria-live="polite" aria-atomic="true"></div></div>`;
  const frame = el.firstChild;
  const [waiting, unkept, body, safari, voice] = frame.children;
  el.classList.add("od-widget");
  el.style.setProperty("--od-natural", model.get("_signal").width);
  // Still pictures stand in for widgets only where none can run.
  document.body.dataset.oddiceLive = "";
  const notices = { ...model.get("_signal").notices };
  let view = randomId();
  const { key: name, shelves } = model.get("_signal");
  const key = storedAs(name, location);
  const shelf = shelves && new Shelf(key, (items) => post({ kind: "shelf", items }));
  const memory = new Memory(shelf ? `${key}|screen` : key);
  // Read once, so that a tab which wakes after a classmate has joined doesn't take her seat.
  let member = read("localStorage", "oddice:member");
  const drafts = new Drafts(key, body, member);
  const painter = new Painter({ model, frame, body, drafts, notices, send, isAnswering: () => outbox.length > 0 });
  const unanswered = `${key}|unanswered`;
  const { oddiceRoot, oddiceTeacher } = document.body.dataset;
  let outbox = [];
  let seq = 0;
  let lost = read("sessionStorage", unanswered) || drafts.wereLeft;
  const places = new Map();
  let timer, watchdog, stored, borrowed;
  // Counted only once Python has answered, as it may be slow to start.
  let silences = -Infinity;

  const hello = () =>
    post({
      kind: "hello",
      ...languages(),
      locales: [...navigator.languages],
      saved: stored === undefined ? memory.recall() : stored,
      own: memory.isOwn(),
      others: model.get("_signal").merges ? memory.others().map((copy) => copy.store) : [],
      shelf: shelf ? shelf.items() : {},
      lost,
      page: view,
      teacher: oddiceTeacher,
      root: oddiceRoot && new URL(oddiceRoot, location.href).href,
      member,
      fragment: /^#\w+=/.test(location.hash) ? location.hash : "",
      query: location.search,
    });

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      silences += 1;
      frame.style.visibility = "";
      const isLost = silences > 1 && !body.querySelector("[data-slow]");
      const words = outbox.length ? notices.clickWaits : isLost ? notices.pageWaits : "";
      if (waiting.textContent !== words) waiting.textContent = words;
      waiting.hidden = !words;
      keepClear(waiting);
      resend();
    }, outbox.some((message) => message.value?.files) ? UPLOAD_MS : RESEND_MS);
  }

  function resend() {
    if (!outbox.length) hello();
    outbox.forEach((message) => post(message));
    watch();
  }

  function send(action, value, place) {
    const fits = new Blob([JSON.stringify(value ?? "")]).size <= MESSAGE_BYTES;
    const message = { view, seq: ++seq, action, ...(fits ? { value } : { too_big: true }) };
    if (place) places.set(seq, place);
    if (place && shelf) drafts.outlastTheTab();
    write("sessionStorage", unanswered, true);
    outbox.push(message);
    frame.setAttribute("aria-busy", "true");
    post(message);
    watch();
  }

  function borrow([route, name, isOpen], changes) {
    const page = oddiceRoot ? new URL(oddiceRoot + route, location.href) : location;
    const isNew = !borrowed;
    borrowed ??= new Shelf(storedAs(name, page), (items) => post({ kind: "borrowed", items }));
    if (changes && !borrowed.keep(changes)) unkept.hidden = false;
    if (isNew || !isOpen) post({ kind: "borrowed", items: borrowed.items(), all: true });
  }

  function obey() {
    const signal = model.get("_signal");
    const mine = outbox.length;
    silences = 0;
    frame.style.visibility = "";
    if (signal.notices) {
      Object.assign(notices, signal.notices);
      [unkept.textContent, safari.textContent] = [notices.unkept, notices.safari];
    }
    const [taker, taken] = signal.taken ?? [];
    if (taker === view && places.has(taken)) {
      drafts.drop(places.get(taken));
      drafts.revert(MIRRORS);
    }
    if (signal.forget) {
      memory.forget();
      drafts.drop();
      drafts.revert(FIELDS);
      voice.textContent = "";
    }
    painter.draw();
    outbox = outbox.filter((message) => message.seq > (signal.seen[view] ?? 0));
    clearTimeout(timer);
    if (!outbox.length) {
      clearTimeout(watchdog);
      waiting.hidden = true;
      if (places.size) write("localStorage", drafts.key, null);
      places.clear();
      // A choice may have been refused, or its question cancelled.
      if (mine && !painter.dialog) drafts.revert("[data-change]");
      if (mine || lost) write("sessionStorage", unanswered, (lost = false));
      frame.setAttribute("aria-busy", "false");
    }
    if ("store" in signal) {
      stored = signal.store;
      const isKept = memory.keep(signal.store);
      if (!shelf) [unkept.hidden, safari.hidden] = [isKept, !(IS_SAFARI && signal.store)];
    }
    if (signal.shelf) {
      const isKept = shelf.keep(signal.shelf);
      if (Object.values(signal.shelf).some((item) => item?.record)) [unkept.hidden, safari.hidden] = [isKept, !IS_SAFARI];
    }
    if (signal.borrows) borrow(signal.borrows, signal.borrowed);
    if (signal.say) voice.textContent = signal.say + (voice.textContent === signal.say ? "\u00a0" : "");
    if (signal.download && mine > outbox.length) save(signal.download);
    if (signal.fragment) history.replaceState(history.state, "", new URL(signal.fragment, location.href));
    if (signal.top) {
      body.querySelector("[data-top]")?.focus({ preventScroll: true });
      if (body.getBoundingClientRect().top < 0) body.scrollIntoView();
    }
    if (signal.leave) {
      write("localStorage", "oddice:member", (member = ""));
      dispatchEvent(new CustomEvent("oddice:seat", { detail: signal.then }));
    }
    if (signal.wait === null) return;
    timer = setTimeout(() => {
      post({ kind: "tick", count: signal.count });
      watch();
    }, 1000 * signal.wait);
  }

  function heedOtherTabs(event) {
    if (shelf) shelf.hear(event);
    borrowed?.hear(event);
    const [latest] = event.key === memory.key && model.get("_signal").merges ? memory.others() : [];
    if (latest) post({ kind: "merge", saved: latest.store });
  }

  function translate() {
    post({ kind: "language", ...languages() });
    watch();
  }

  listen(body, send, drafts);
  addEventListener("oddice:language", translate);
  addEventListener("storage", heedOtherTabs);
  addEventListener("hashchange", hello);
  model.on("change:_signal", obey);
  model.on("change:_html", () => painter.draw());
  model.on("reconnect", () => {
    if (outbox.length) hello();
    resend();
  });
  // A new panel has taken the old one's place. Unanswered clicks were meant for the old one, which may have played them.
  model.on("restart", () => {
    lost ||= outbox.length > 0;
    [view, seq, outbox] = [randomId(), 0, []];
    places.clear();
    clearTimeout(timer);
    frame.setAttribute("aria-busy", "true");
    resend();
  });
  frame.setAttribute("aria-busy", "true");
  // Jupyter's first drawing was made before the browser could say its language.
  if (!languages().languages[0]?.startsWith(model.get("_signal").language[0])) frame.style.visibility = "hidden";
  painter.draw();
  hello();
  watch();
  return () => {
    [timer, watchdog].forEach(clearTimeout);
    painter.remove();
    removeEventListener("oddice:language", translate);
    removeEventListener("storage", heedOtherTabs);
    removeEventListener("hashchange", hello);
  };
}

export default { render };
