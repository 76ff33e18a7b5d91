// What the device keeps for a widget. Each item is stored apart, so that no tab overwrites another's.

import { read, storedKeys, write } from "./storage.js";

const GATHER_MS = 50;
// The one item that all of a device's widgets share.
const TURN = "oddice:turn";
const isACopy = ([name]) => name.startsWith("copy ");

export class Shelf {
  // Storage may be full or forbidden, and a new worker must still be given the page's work.
  #unstored = {};
  #news = {};
  #timer;
  #holds = (key) => key === TURN || Boolean(key?.startsWith(this.prefix));
  #nameOf = (key) => (key === TURN ? "turn" : key.slice(this.prefix.length));
  #keyOf = (name) => (name === "turn" ? TURN : this.prefix + name);

  constructor(key, tell) {
    this.prefix = `${key}|shelf|`;
    this.hear = ({ key, storageArea }) => {
      if (storageArea !== localStorage || !this.#holds(key)) return;
      this.#news[this.#nameOf(key)] = read("localStorage", key);
      this.#timer ??= setTimeout(() => {
        tell(this.#news);
        [this.#news, this.#timer] = [{}, null];
      }, GATHER_MS);
    };
    this.#takeCopies(key);
  }
  items() {
    const keys = storedKeys().filter(this.#holds);
    const stored = keys.map((key) => [this.#nameOf(key), read("localStorage", key)]);
    return { ...Object.fromEntries(stored), ...this.#unstored };
  }
  // Says whether all of it would survive closing the tab.
  keep(changes) {
    const all = Object.entries({ ...this.#unstored, ...changes });
    const fails = ([name, value]) => !write("localStorage", this.#keyOf(name), value);
    const failed = all.filter((item) => !isACopy(item)).filter(fails);
    // An earlier release's copy goes only once the records that replace it are stored.
    const isFull = failed.some(([, value]) => value !== null);
    failed.push(...all.filter(isACopy).filter((item) => isFull || fails(item)));
    this.#unstored = Object.fromEntries(failed);
    // The browser tells only other tabs, and this page may have other widgets.
    if (changes.turn && !this.#unstored.turn) dispatchEvent(new StorageEvent("storage", { key: TURN, storageArea: localStorage }));
    return failed.every(([, value]) => value === null);
  }
  // Whole copies that tabs have stored go onto the shelf unread, for Python to migrate.
  #takeCopies(key) {
    const copies = [...(read("localStorage", key) ?? []), read("sessionStorage", key)].filter((copy) => copy?.store);
    const placed = copies.map((copy) => ({ ...copy, nth: copies.findIndex(({ tab }) => tab === copy.tab) }));
    if (!this.keep(Object.fromEntries(placed.map((copy) => [`copy ${copy.tab}`, copy])))) return;
    ["localStorage", "sessionStorage"].forEach((area) => write(area, key, null));
  }
}
