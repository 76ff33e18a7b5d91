// As much of a Jupyter widget's model as view.js uses, for pages that carry no Jupyter front end.
import view from "./view.js";

export class Model {
  #state = {};
  #listeners = {};
  #el;

  constructor(el, send) {
    this.#el = el;
    this.send = send;
  }
  get(name) {
    return this.#state[name];
  }
  on(event, listener) {
    this.#listeners[event] = listener;
  }
  emit(event) {
    this.#listeners[event]?.();
  }
  // The view is drawn when the first whole state has come.
  update(state) {
    Object.assign(this.#state, state);
    if (this.#el && "_html" in this.#state && "_signal" in this.#state) {
      view.render({ model: this, el: this.#el });
      this.#el = null;
    } else if ("_signal" in state) this.emit("change:_signal");
  }
  connect() {
    if (this.#el) this.send({ kind: "show" });
    else this.emit("reconnect");
  }
}
