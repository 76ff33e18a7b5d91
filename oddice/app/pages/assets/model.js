// A page's widgets where there is no Jupyter. Their other half is widgets/runtime/runner.py.
import view from "./view.js";

// What view.js needs in order to hear from its panel and to speak to it.
class Model {
  #state;
  #listeners = {};

  constructor(signal, send) {
    this.#state = { _html: "", _signal: signal };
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
  update(state) {
    Object.assign(this.#state, state);
    this.emit("change:_signal");
  }
}

export class Widgets {
  #models = [];
  #send;

  constructor(send) {
    this.#send = send;
  }
  get areWaiting() {
    return Boolean(document.querySelector("[data-widget] [aria-busy=true]"));
  }
  hear({ widgets, index, state }) {
    if (state) this.#models[index].update(state);
    widgets?.forEach((signal, at) => (this.#models[at] ? this.#models[at].emit("restart") : this.#add(signal, at)));
  }
  reconnect() {
    this.#models.forEach((model) => model.emit("reconnect"));
  }
  #add(signal, at) {
    const el = document.querySelector("main").appendChild(document.createElement("div"));
    el.dataset.widget = at;
    this.#models[at] = new Model(signal, (message) => this.#send(JSON.stringify([at, message])));
    view.render({ model: this.#models[at], el });
  }
}
