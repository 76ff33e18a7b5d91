// From clicks, keys and forms to a drawing's actions.

import { turnDial } from "./dials.js";
import { AS_TYPED, MIRRORS, shade } from "./drafts.js";
import { findAll } from "./elements.js";
import { contents, copyText } from "./files.js";
import { openWith, printOnly } from "./printing.js";

const TYPING_PAUSE = 600;

// Bars are range inputs, so keys work on them. A finger or a mouse can sweep across several.
function paint(bars, event) {
  for (const input of bars.querySelectorAll("input")) {
    const { left, right, bottom, height } = input.getBoundingClientRect();
    if (event.clientX < left || event.clientX > right) continue;
    input.value = (input.max * (bottom - event.clientY)) / height;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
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

export function listen(body, send, drafts) {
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
  let unsent, typing;
  const submit = (form, action) => {
    if (form === unsent) unsent = null;
    send(action, Object.fromEntries(new FormData(form)), drafts.place(form));
  };
  const sendTyped = () => unsent?.isConnected && submit(unsent, unsent.dataset.submit);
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
    const printer = event.target.closest("[data-print]");
    if (printer) printOnly(printer);
    const opener = event.target.closest("[data-opens]");
    if (opener) openWith(opener);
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
    if (!target.matches(AS_TYPED)) return;
    unsent = target.form;
    clearTimeout(typing);
    typing = setTimeout(sendTyped, TYPING_PAUSE);
  });
  // A field that is put back as it was fires no change, though something else may have been sent since.
  hear("focusout", sendTyped);
  hear("change", async ({ target }) => {
    if (target.dataset.change) {
      drafts.revert(MIRRORS);
      send(target.dataset.change, target.value);
    }
    // Such a form needs no button: it is sent when one of its fields is left.
    if (target.form?.closest("[data-sends-itself]")) submit(target.form, target.form.dataset.submit);
    if (target.dataset.files && target.files.length) {
      send(target.dataset.files, await contents(target));
      target.value = "";
    }
  });
  hear("pointerdown", (event) => turnDial(event, () => body.parentNode.getAttribute("aria-busy") === "true"));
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
