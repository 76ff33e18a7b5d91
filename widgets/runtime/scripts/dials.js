// A dial's knob holds a range input, so keys work on it. A finger or a mouse takes it round its parent.
// `data-dial` is the value of a whole turn, clockwise from the top.

export function turnDial(press, isBusy) {
  const dial = press.target.closest("[data-dial]")?.parentNode;
  if (!dial || !press.isPrimary || press.button) return;
  press.preventDefault();
  const away = (knob) => {
    const { left, top, width, height } = knob.getBoundingClientRect();
    return Math.hypot(left + width / 2 - press.clientX, top + height / 2 - press.clientY);
  };
  // Knobs that are close together overlap.
  const [knob] = [...dial.querySelectorAll("[data-dial]")].sort((one, other) => away(one) - away(other));
  const input = knob.querySelector("input");
  const whole = Number(knob.dataset.dial);
  let sent = input.valueAsNumber;
  let turn = sent / whole;
  let frame;
  const value = () => Math.min(Math.max(turn * whole, input.min), input.max);
  const send = () => {
    if (Math.round(value()) === sent) return;
    input.value = sent = Math.round(value());
    input.dispatchEvent(new Event("change", { bubbles: true }));
  };
  // On every frame, since a redraw puts the knob back. A slow page is sent only the latest value.
  const follow = () => {
    knob.style.setProperty("--turn", value() / whole);
    if (!isBusy()) send();
    frame = requestAnimationFrame(follow);
  };
  const holding = new AbortController();
  const hear = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), { signal: holding.signal, capture: true });
  hear("pointermove", ({ clientX, clientY }) => {
    const { left, top, width, height } = dial.getBoundingClientRect();
    const step = Math.atan2(clientX - left - width / 2, top + height / 2 - clientY) / (2 * Math.PI) - turn;
    // The shorter way round, so that passing the top is no leap.
    turn += step - Math.round(step);
  });
  const release = () => {
    holding.abort();
    cancelAnimationFrame(frame);
    send();
    knob.style.setProperty("--turn", sent / whole);
  };
  hear("pointerup", release);
  hear("pointercancel", release);
  input.focus({ preventScroll: true });
  follow();
}
