// The browser's half of every widget. It shows its panel's HTML and reports clicks: it knows no rule.

const RESEND_MS = 2500;
const UPLOAD_MS = 60_000;
const MESSAGE_BYTES = 8_000_000;
const KEPT_COPIES = 8;
const CHANGED_HANDS_MS = 30 * 60_000;
const IS_SAFARI = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);
const FOCUSABLE = "button:not([aria-disabled], .od-read), input:not([type=file]), textarea";
const CONTROLS = "a, button, input, select, textarea, summary";
const FIELDS = "input:not([type=file], [type=hidden]), select, textarea";
const MIRRORS = "[data-mirrors] [name]";
const GLIDE = { id: "travel", duration: 380, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const DRAG_PIXELS = 10;
const FINGER_PIXELS = 44;
const DROP_WAITS_MS = 1000;

// Each is called once for each widget, with its `frame` and `body`, and may return { prepare, drawn, removed }.
// `prepare` may add to a drawing before it is shown, and `redraw` shows the last drawing again.
const extensions = [];

const randomId = () => Math.random().toString(36).slice(2);
const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

// Changes `old` to match `next` in place, so that focus, typing and open folds survive a redraw.
function morph(old, next) {
  const wanted = [...next.childNodes];
  const keys = wanted.map(keyOf);
  let at = old.firstChild;
  wanted.forEach((node, index) => {
    while (at && !keys.includes(keyOf(at), index)) {
      const gone = at;
      at = at.nextSibling;
      gone.remove();
    }
    if (!at || keyOf(at) !== keys[index]) return old.insertBefore(node, at);
    if (!at.isEqualNode(node)) update(at, node);
    at = at.nextSibling;
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function update(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = next.nodeValue);
  if (old.dataset.embed) return;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, next);
}

// Each tab has its own copy, so that no tab overwrites another's. A new tab starts from the latest.
class Memory {
  constructor(key) {
    this.key = key;
    this.tab = read("sessionStorage", this.key)?.tab ?? randomId();
  }
  recall() {
    return (read("sessionStorage", this.key) ?? this.copies()[0])?.store ?? null;
  }
  // After half an hour, even an open tab may have passed to the next student.
  isOwn() {
    const mine = read("sessionStorage", this.key);
    return Boolean(mine) && !(Date.now() - mine.time > CHANGED_HANDS_MS);
  }
  others() {
    return this.copies().filter((copy) => copy.tab !== this.tab);
  }
  copies() {
    return read("localStorage", this.key) ?? [];
  }
  // Says whether the work would survive closing the tab.
  keep(store) {
    const mine = { tab: this.tab, store, time: Date.now() };
    const kept = write("sessionStorage", this.key, mine);
    // A reload is no new work, so it must not put this copy ahead of another tab's.
    const same = (copy) => copy.tab === this.tab && JSON.stringify(copy.store) === JSON.stringify(store);
    if (this.copies().some(same)) return kept;
    const copies = [...(store ? [mine] : []), ...this.others()].slice(0, KEPT_COPIES);
    return (write("localStorage", this.key, copies) && kept) || !store;
  }
  forget() {
    write("localStorage", this.key, []);
  }
}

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
class Drafts {
  #seen = new WeakMap();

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

const shade = (bar) => bar.parentNode.style.setProperty("--fill", bar.value / bar.max);

// Storage may be full or forbidden. The page works without it.
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

async function save({ name, type, data }) {
  let blob = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], { type });
  if (type === "image/png") {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${data}` });
    await image.decode();
    const size = { width: 3 * image.width, height: 3 * image.height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    blob = await new Promise((done) => canvas.toBlob(done));
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Plain HTTP has no navigator.clipboard.
function copyText(button) {
  const field = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: 0, opacity: 0 });
  button.after(field);
  field.select();
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (copied) button.textContent = button.dataset.copied;
}

async function contents(input) {
  const files = [...input.files];
  const limit = Number(input.dataset.limit);
  if (files.reduce((size, file) => size + file.size, 0) > limit) return { over: limit };
  const encoded = (file) =>
    new Promise((done) => {
      const reader = new FileReader();
      reader.onloadend = () => done([file.name, (reader.result ?? "").split(",")[1] ?? ""]);
      reader.readAsDataURL(file);
    });
  return { files: await Promise.all(files.map(encoded)) };
}

// Bars are range inputs, so keys work on them. A finger or a mouse can sweep across several.
function paint(bars, event) {
  for (const input of bars.querySelectorAll("input")) {
    const { left, right, bottom, height } = input.getBoundingClientRect();
    if (event.clientX < left || event.clientX > right) continue;
    input.value = (input.max * (bottom - event.clientY)) / height;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// Has Jupyter's front end show each widget that the drawing has a place for.
class Guests {
  #shown = new Map();

  constructor(manager, notices) {
    this.manager = manager;
    this.notices = notices;
  }
  seat(body) {
    for (const [place, leave] of this.#shown) {
      if (body?.contains(place)) continue;
      this.#shown.delete(place);
      leave.then((done) => done());
    }
    for (const place of body?.querySelectorAll("[data-embed]") ?? []) {
      if (!this.#shown.has(place) && place.closest(".od-body") === body) this.#shown.set(place, this.#show(place));
    }
  }
  async #show(place) {
    let view;
    try {
      view = await this.manager.create_view(await this.manager.get_model(place.dataset.embed));
    } catch {
      place.textContent = this.notices.noGuests;
      return () => {};
    }
    const guest = view.luminoWidget;
    // Lumino attaches only to a place that is in the document, which JupyterLab may put off.
    const watcher = new ResizeObserver(() => {
      if (!place.isConnected) return;
      watcher.disconnect();
      requestAnimationFrame(() => place.isConnected && guest.constructor.attach(guest, place));
    });
    watcher.observe(place);
    return () => {
      watcher.disconnect();
      // Nor does it detach from a place that has left the document.
      if (guest.isAttached && !guest.node.isConnected) document.body.append(guest.node);
      view.remove();
    };
  }
}

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Leaves out pictures of the past, and other widgets that sit inside this one.
const findAll = (body, selector) =>
  [...body.querySelectorAll(selector)].filter((node) => node.closest(".od-body, [data-still]") === body);

// Its centre on the screen, and its size before any turning or scaling.
function spotOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: node.offsetWidth ?? width, height: node.offsetHeight ?? height };
}

// A die may be a bare box, which takes its colour and shape from where it lies.
function copyOf(node) {
  const copy = node.cloneNode(true);
  const { backgroundColor, borderRadius } = getComputedStyle(node);
  Object.assign(copy.style, { backgroundColor, borderRadius });
  return copy;
}

// A copy of a die that floats above the page and takes no clicks.
class Carried {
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
function planTravel(body, next, dropped) {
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

// Each place to drop on names one click for each die that it takes. Nothing is sent before the drop.
class Dragging {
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

function moveFocus(event) {
  const grid = event.target.closest("[data-arrows]");
  const columns = Number(grid?.dataset.arrows);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  const cells = [...(grid?.querySelectorAll("button") ?? [])];
  const at = cells.indexOf(event.target);
  if (at < 0) return;
  event.preventDefault();
  const column = (at % columns) + step;
  if (Math.abs(step) > 1 || (column >= 0 && column < columns)) cells[at + step]?.focus();
}

function listen(body, send, drafts) {
  const hear = (type, listener) =>
    body.addEventListener(type, (event) => {
      if (!body.contains(event.target.closest("[data-embed]"))) listener(event);
    });
  let last = { time: -Infinity };
  // An older iPad's click doesn't say what made it.
  let pointer;
  hear("pointerdown", (event) => (pointer = event.pointerType));
  const repeated = (event) => {
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 20;
    const tapped = pointer === "touch" && near && event.timeStamp - last.time < 300;
    last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    return event.detail > 1 || tapped;
  };
  const submit = (form, action) => send(action, Object.fromEntries(new FormData(form)), drafts.place(form));
  hear("click", (event) => {
    // By its second click, a double click would be on the next move's button.
    if (repeated(event) && event.target.closest("[data-once]")) return event.preventDefault();
    const target = event.target.closest("[data-click]");
    // Whoever goes on to something else has abandoned their change. Closing a refusal of it isn't that.
    if (target && !target.closest(".od-notice")) drafts.revert(MIRRORS);
    if (target?.dataset.with) submit(findAll(body, target.dataset.with)[0], target.dataset.click);
    else if (target) send(target.dataset.click);
    const copier = event.target.closest("[data-copy]");
    if (copier) copyText(copier);
    // A fold opens once its click is over.
    const fold = event.target.closest("summary")?.parentNode;
    if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
  });
  hear("keydown", (event) => {
    if (event.repeat && event.target.closest("[data-once]")) event.preventDefault();
    pointer = null;
    moveFocus(event);
    // JupyterLab would otherwise take keys as commands for the notebook.
    if (event.key !== "Escape") event.stopPropagation();
  });
  hear("submit", (event) => {
    if (!event.target.dataset.submit) return;
    event.preventDefault();
    submit(event.target, event.target.dataset.submit);
  });
  hear("input", ({ target }) => {
    if (target.type === "range") shade(target);
    drafts.note(target);
  });
  hear("change", async ({ target }) => {
    if (target.dataset.change) {
      drafts.revert(MIRRORS);
      send(target.dataset.change, target.value);
    }
    // A form with no button of its own is sent when its field is left.
    if (target.form?.hasAttribute("data-sends-itself")) submit(target.form, target.form.dataset.submit);
    if (target.dataset.files && target.files.length) {
      send(target.dataset.files, await contents(target));
      target.value = "";
    }
  });
  hear("pointerdown", (event) => {
    const bars = event.target.closest(".od-bars");
    if (!bars) return;
    const before = [...bars.querySelectorAll("input")].map((input) => [input, input.value]);
    bars.setPointerCapture(event.pointerId);
    // A finger that comes down may be about to scroll, which the browser tells by cancelling.
    if (event.pointerType === "mouse") paint(bars, event);
    bars.onpointermove = bars.onpointerup = (move) => paint(bars, move);
    bars.onpointercancel = () => {
      for (const [input, value] of before.filter(([input, value]) => input.value !== value)) {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
    };
    bars.onlostpointercapture = () => (bars.onpointermove = bars.onpointerup = bars.onpointercancel = null);
  });
}

// Our own pages know their language. Elsewhere it is the browser's.
function languages() {
  const { oddiceRoot, oddicePicked } = document.body.dataset;
  if (oddicePicked) return { languages: [oddicePicked], picked: true };
  return { languages: oddiceRoot ? [document.documentElement.lang] : [...navigator.languages] };
}

// The page then drops its kernel, and Jupyter would throw at a timer's next message.
let hasChangedHands = false;
addEventListener("oddice:changed-hands", () => (hasChangedHands = true));

function render({ model, el }) {
  const post = (message) => hasChangedHands || model.send(message);
  el.innerHTML = `<div class="od" data-lm-suppress-shortcuts="true">
    <p class="od-notice od-floating" role="status" hidden></p>
    <p class="od-verdict" role="status" hidden></p>
    <div class="od-stack od-body tex2jax_ignore mathjax_ignore"></div>
    <p class="od-note" hidden></p>
    <div class="od-unseen" aria-live="polite" aria-atomic="true"></div></div>`;
  const [waiting, unkept, body, safari, voice] = el.firstChild.children;
  el.classList.add("od-widget");
  el.style.setProperty("--od-natural", model.get("_signal").width);
  // Still pictures stand in for widgets only where none can run.
  document.body.dataset.oddiceLive = "";
  const notices = { ...model.get("_signal").notices };
  const guests = new Guests(model.widget_manager, notices);
  const extended = extensions.map((extend) => extend({ frame: el.firstChild, body, model, redraw }) ?? {});
  let view = randomId();
  const { key: name, shelves } = model.get("_signal");
  const key = `oddice:${name.startsWith("|") ? location.pathname.replace(/\/$/, "") : ""}${name}`;
  const shelf = shelves && new Shelf(key, (items) => post({ kind: "shelf", items }));
  const memory = new Memory(shelf ? `${key}|screen` : key);
  // Read once, so that a tab which wakes after a classmate has joined doesn't take her seat.
  let member = read("localStorage", "oddice:member");
  const drafts = new Drafts(key, body, member);
  const dragging = new Dragging(body, send);
  const unanswered = `${key}|unanswered`;
  const { oddiceRoot, oddiceTeacher } = document.body.dataset;
  let outbox = [];
  let seq = 0;
  let lost = read("sessionStorage", unanswered) || drafts.wereLeft;
  const places = new Map();
  let timer, watchdog, stored, drawn, clicked;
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
    });

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      silences += 1;
      el.firstChild.style.visibility = "";
      const words = outbox.length ? notices.clickWaits : silences > 1 ? notices.pageWaits : "";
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
    el.firstChild.setAttribute("aria-busy", "true");
    post(message);
    watch();
  }

  function redraw() {
    patch(Object.assign(document.createElement("template"), { innerHTML: drawn }).content);
    drafts.fill();
  }

  // The verdicts in the part of the page that was clicked last.
  const replies = () => (clicked?.isConnected ? [...clicked.querySelectorAll(".od-verdict")] : []);

  function patch(next) {
    extended.forEach(({ prepare }) => prepare?.(next));
    const revealed = findAll(body, "[data-reveal]").map(({ dataset }) => dataset.reveal);
    const replied = replies().map((reply) => reply.textContent);
    const travel = planTravel(body, next, dragging.land());
    morph(body, next);
    travel();
    dragging.mark();
    const news = findAll(body, "[data-reveal]").find(({ dataset }) => !revealed.includes(dataset.reveal));
    const reply = replies().find(({ textContent }) => !replied.includes(textContent));
    if (outbox.length) (news ?? reply)?.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    // Jupyter reports each message twice: once for the drawing, and once for the signal.
    const html = model.get("_html");
    const next = html !== drawn && Object.assign(document.createElement("template"), { innerHTML: html }).content;
    drawn = html;
    // Closing it gives the focus back to the button that opened it.
    if (next && !next.querySelector("dialog")) body.querySelector(":scope > dialog")?.close();
    const focused = body.contains(document.activeElement) && document.activeElement;
    const near = focused && focused.closest("[data-focus]");
    const awaited = body.querySelector("[data-awaited]");
    const [lang, dir] = model.get("_signal").language;
    Object.assign(el.firstChild, { lang, dir });
    if (next) patch(next);
    guests.seat(body);
    drafts.fill();
    extended.forEach(({ drawn }) => drawn?.());
    const dialog = body.querySelector(":scope > dialog");
    if (dialog && !dialog.open && body.offsetWidth) {
      dialog.onclose = () => setTimeout(() => dialog.isConnected && dialog.querySelector("[data-cancel]").click());
      dialog.showModal();
    }
    const wanted = body.querySelector("[data-awaited]");
    // Safari gives a clicked button no focus.
    if (wanted && wanted !== awaited && (focused || outbox.length)) return wanted.focus({ preventScroll: true });
    if (!focused || focused.isConnected) return;
    const area = near?.isConnected ? near : body;
    const field = area.querySelector("form input[type=text]");
    const heir = field ?? area.querySelector(".od-main") ?? area.querySelector(FOCUSABLE);
    (heir ?? Object.assign(area, { tabIndex: -1 })).focus({ preventScroll: true });
  }

  function obey() {
    const signal = model.get("_signal");
    const mine = outbox.length;
    silences = 0;
    el.firstChild.style.visibility = "";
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
    draw();
    outbox = outbox.filter((message) => message.seq > (signal.seen[view] ?? 0));
    clearTimeout(timer);
    if (!outbox.length) {
      clearTimeout(watchdog);
      waiting.hidden = true;
      if (places.size) write("localStorage", drafts.key, null);
      places.clear();
      // A choice may have been refused, or its question cancelled.
      if (mine && !body.querySelector(":scope > dialog")) drafts.revert("[data-change]");
      if (mine || lost) write("sessionStorage", unanswered, (lost = false));
      el.firstChild.setAttribute("aria-busy", "false");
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
    if (signal.say) voice.textContent = signal.say + (voice.textContent === signal.say ? "\u00a0" : "");
    if (signal.download && mine > outbox.length) save(signal.download);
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
    const [latest] = event.key === memory.key && model.get("_signal").merges ? memory.others() : [];
    if (latest) post({ kind: "merge", saved: latest.store });
  }

  function translate() {
    post({ kind: "language", ...languages() });
    watch();
  }

  listen(body, send, drafts);
  body.addEventListener("click", ({ target }) => (clicked = target.closest("[data-focus]")), true);
  addEventListener("oddice:language", translate);
  addEventListener("storage", heedOtherTabs);
  addEventListener("hashchange", hello);
  model.on("change:_signal", obey);
  model.on("change:_html", draw);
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
    el.firstChild.setAttribute("aria-busy", "true");
    resend();
  });
  el.firstChild.setAttribute("aria-busy", "true");
  // Jupyter's first drawing was made before the browser could say its language.
  if (!languages().languages[0]?.startsWith(model.get("_signal").language[0])) el.firstChild.style.visibility = "hidden";
  draw();
  hello();
  watch();
  return () => {
    [timer, watchdog].forEach(clearTimeout);
    guests.seat(null);
    dragging.stop();
    extended.forEach(({ removed }) => removed?.());
    removeEventListener("oddice:language", translate);
    removeEventListener("storage", heedOtherTabs);
    removeEventListener("hashchange", hello);
  };
}

export default { render };
