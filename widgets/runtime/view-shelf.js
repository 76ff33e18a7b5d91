// What the device keeps for a widget. Each item is stored apart, so that no tab overwrites another's.

const GATHER_MS = 50;
const isACopy = ([name]) => name.startsWith("copy ");

class Shelf {
  // Storage may be full or forbidden, and a new worker must still be given the page's work.
  #unstored = {};
  #news = {};
  #timer;

  constructor(key, tell) {
    this.prefix = `${key}|shelf|`;
    this.hear = ({ key, storageArea }) => {
      if (storageArea !== localStorage || !key?.startsWith(this.prefix)) return;
      this.#news[key.slice(this.prefix.length)] = read("localStorage", key);
      this.#timer ??= setTimeout(() => {
        tell(this.#news);
        [this.#news, this.#timer] = [{}, null];
      }, GATHER_MS);
    };
    this.#takeCopies(key);
  }
  items() {
    const keys = storedKeys().filter((key) => key.startsWith(this.prefix));
    const stored = keys.map((key) => [key.slice(this.prefix.length), read("localStorage", key)]);
    return { ...Object.fromEntries(stored), ...this.#unstored };
  }
  // Says whether all of it would survive closing the tab.
  keep(changes) {
    const all = Object.entries({ ...this.#unstored, ...changes });
    const fails = ([name, value]) => !write("localStorage", this.prefix + name, value);
    const failed = all.filter((item) => !isACopy(item)).filter(fails);
    // An earlier release's copy goes only once the records that replace it are stored.
    const isFull = failed.some(([, value]) => value !== null);
    failed.push(...all.filter(isACopy).filter((item) => isFull || fails(item)));
    this.#unstored = Object.fromEntries(failed);
    return failed.every(([, value]) => value === null);
  }
  // Whole copies that tabs have stored go onto the shelf unread, for Python to migrate.
  #takeCopies(key) {
    const copies = [...(read("localStorage", key) ?? []), read("sessionStorage", key)].filter((copy) => copy?.store);
    if (!this.keep(Object.fromEntries(copies.map((copy) => [`copy ${copy.tab}`, copy])))) return;
    ["localStorage", "sessionStorage"].forEach((area) => write(area, key, null));
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
