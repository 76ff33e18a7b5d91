// The browser's half of every widget. It shows the kernel's HTML and reports clicks: it knows no rule.

const RESEND_MS = 2500;
const UPLOAD_MS = 60_000;
const KEPT_COPIES = 8;
const FOCUSABLE = "button:not([aria-disabled]), input:not([type=file]), textarea";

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
    if (name === "open" || old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    if (name === "value" && old.nodeName === "INPUT") old.value = value;
  }
  const choice = old.nodeName === "SELECT" && next.querySelector("[selected]")?.value;
  const moved = choice && choice !== old.querySelector("[selected]")?.value;
  morph(old, next);
  if (moved) old.value = choice;
}

// Each tab has its own copy, so that no tab overwrites another's. A new tab starts from the latest.
class Memory {
  constructor(key) {
    const page = key.startsWith("|") ? location.pathname.replace(/\/$/, "") : "";
    this.key = `oddice:${page}${key}`;
    this.tab = read("sessionStorage", this.key)?.tab ?? randomId();
  }
  recall() {
    return (read("sessionStorage", this.key) ?? this.copies()[0])?.store ?? null;
  }
  copies() {
    return read("localStorage", this.key) ?? [];
  }
  keep(store) {
    const mine = { tab: this.tab, store };
    const others = this.copies().filter((copy) => copy.tab !== this.tab);
    write("sessionStorage", this.key, mine);
    write("localStorage", this.key, [...(store ? [mine] : []), ...others].slice(0, KEPT_COPIES));
  }
}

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
    window[area].setItem(key, JSON.stringify(value));
  } catch {}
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

async function contents(input) {
  const files = [...input.files];
  const limit = Number(input.dataset.limit);
  if (files.reduce((size, file) => size + file.size, 0) > limit) {
    return { refused: `That is too big to open here. The limit is ${limit / 1e6} MB.` };
  }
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

  constructor(manager) {
    this.manager = manager;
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
      place.textContent = "This widget can't be shown here. It needs JupyterLab or Voilà.";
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

function listen(body, send) {
  const hear = (type, listener) =>
    body.addEventListener(type, (event) => {
      if (!body.contains(event.target.closest("[data-embed]"))) listener(event);
    });
  let last = { time: -Infinity };
  const repeated = (event) => {
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 20;
    const tapped = event.pointerType === "touch" && near && event.timeStamp - last.time < 300;
    last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    return event.detail > 1 || tapped;
  };
  const submit = (form) => send(form.dataset.submit, Object.fromEntries(new FormData(form)));
  hear("click", (event) => {
    // By its second click, a double click would be on the next move's button.
    if (repeated(event) && event.target.closest("[data-once]")) return event.preventDefault();
    const target = event.target.closest("[data-click]");
    if (target) send(target.dataset.click);
  });
  hear("keydown", (event) => {
    if (event.repeat && event.target.closest("[data-once]")) event.preventDefault();
    // JupyterLab would otherwise take keys as commands for the notebook.
    if (event.key !== "Escape") event.stopPropagation();
  });
  hear("submit", (event) => {
    event.preventDefault();
    submit(event.target);
  });
  hear("input", ({ target }) => {
    if (target.type === "range") target.parentNode.style.setProperty("--fill", target.value / target.max);
  });
  hear("change", async ({ target }) => {
    if (target.dataset.change) send(target.dataset.change, target.value);
    if (target.closest("[data-live]")) submit(target.closest("form"));
    if (target.dataset.files && target.files.length) {
      send(target.dataset.files, await contents(target));
      target.value = "";
    }
  });
  hear("pointerdown", (event) => {
    const bars = event.target.closest(".od-bars");
    if (!bars) return;
    bars.setPointerCapture(event.pointerId);
    paint(bars, event);
    bars.onpointermove = (move) => paint(bars, move);
    bars.onlostpointercapture = () => {
      bars.onpointermove = null;
      bars.dispatchEvent(new Event("change", { bubbles: true }));
    };
  });
}

function render({ model, el }) {
  el.innerHTML = `<div class="od" data-lm-suppress-shortcuts="true">
    <div class="od-stack od-body tex2jax_ignore mathjax_ignore"></div>
    <p class="od-notice" role="status" hidden>Reconnecting… Your clicks are kept.</p>
    <div class="od-unseen" aria-live="polite" aria-atomic="true"></div></div>`;
  const [body, waiting, voice] = el.firstChild.children;
  el.classList.add("od-widget");
  el.style.setProperty("--od-natural", model.get("_signal").width);
  // Still pictures stand in for widgets only where none can run.
  document.body.dataset.oddiceLive = "";
  const guests = new Guests(model.widget_manager);
  const view = randomId();
  const memory = new Memory(model.get("_signal").key);
  const { oddiceRoot, oddiceTeacher } = document.body.dataset;
  let outbox = [];
  let seq = 0;
  let timer, watchdog;

  const hello = () =>
    model.send({
      kind: "hello",
      saved: memory.recall(),
      teacher: oddiceTeacher,
      root: oddiceRoot && new URL(oddiceRoot, location.href).href,
      member: read("sessionStorage", "oddice:member") ?? read("localStorage", "oddice:member"),
    });

  function watch() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      waiting.hidden = !outbox.length;
      resend();
    }, outbox.some((message) => message.value?.files) ? UPLOAD_MS : RESEND_MS);
  }

  function resend() {
    if (!outbox.length) hello();
    outbox.forEach((message) => model.send(message));
    watch();
  }

  function send(action, value) {
    const message = { view, seq: ++seq, action, value };
    outbox.push(message);
    el.firstChild.setAttribute("aria-busy", "true");
    model.send(message);
    watch();
  }

  function draw() {
    const focused = body.contains(document.activeElement) && document.activeElement;
    const near = focused && focused.closest("[data-focus]");
    const next = document.createElement("template");
    next.innerHTML = model.get("_html");
    morph(body, next.content);
    guests.seat(body);
    if (!focused || focused.isConnected) return;
    const area = near?.isConnected ? near : body;
    const field = area.querySelector("form input[type=text]");
    const heir = field ?? area.querySelector(".od-main") ?? area.querySelector(FOCUSABLE);
    (heir ?? Object.assign(area, { tabIndex: -1 })).focus({ preventScroll: true });
  }

  function obey() {
    const signal = model.get("_signal");
    const mine = outbox.length;
    outbox = outbox.filter((message) => message.seq > (signal.seen[view] ?? 0));
    draw();
    clearTimeout(timer);
    if (!outbox.length) {
      clearTimeout(watchdog);
      waiting.hidden = true;
      el.firstChild.setAttribute("aria-busy", "false");
    }
    if ("store" in signal) memory.keep(signal.store);
    if (signal.say) voice.textContent = signal.say + (voice.textContent === signal.say ? "\u00a0" : "");
    if (signal.download && mine > outbox.length) save(signal.download);
    if (signal.top) {
      body.querySelector("[data-top]")?.focus({ preventScroll: true });
      if (body.getBoundingClientRect().top < 0) body.scrollIntoView();
    }
    if (signal.leave) ["sessionStorage", "localStorage"].forEach((a) => write(a, "oddice:member", ""));
    if (signal.wait === null) return;
    timer = setTimeout(() => {
      model.send({ kind: "tick", count: signal.count });
      watch();
    }, 1000 * signal.wait);
  }

  listen(body, send);
  model.on("change:_signal", obey);
  model.on("change:_html", draw);
  model.on("reconnect", () => {
    if (outbox.length) hello();
    resend();
  });
  el.firstChild.setAttribute("aria-busy", "true");
  draw();
  hello();
  watch();
  return () => {
    [timer, watchdog].forEach(clearTimeout);
    guests.seat(null);
  };
}

export default { render };
