// The browser's storage, and each tab's own copy of a widget in it.

const KEPT_COPIES = 8;
const CHANGED_HANDS_MS = 30 * 60_000;
export const randomId = () => Math.random().toString(36).slice(2);

// Storage may be full or forbidden. The page works without it.
export function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

export function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

// Each tab has its own copy, so that no tab overwrites another's. A new tab starts from the latest.
export class Memory {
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
