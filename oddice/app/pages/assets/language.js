// The switch in the header. A page that has something to lose changes its words in place.
const KEPT = "oddice:language";
const COOKIE = "oddice-language";
const WORDY = /^(data-|aria-label|title|placeholder|alt)/;
const html = document.documentElement;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const isServed = document.body.dataset.oddiceRoot.startsWith("/");
const menu = () => document.querySelector(".od-language");
let isTouched = false;
let picking = Promise.resolve();

// The server reads the cookie, and the static site's follow.js the storage. Either may be forbidden.
function remember(code) {
  document.body.dataset.oddicePicked = code;
  if (isServed) document.cookie = `${COOKIE}=${code}; Path=${root.pathname}; Max-Age=31536000; SameSite=Lax`;
  try {
    for (const area of [sessionStorage, localStorage]) area.setItem(KEPT, JSON.stringify(code));
  } catch {
    return false;
  }
  return !isServed || document.cookie.includes(`${COOKIE}=${code}`);
}

async function drawnIn(code, address) {
  const reply = await fetch(isServed ? address : `index.${code}.html`, { headers: { "Oddice-Language": code } });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (page.documentElement.lang !== code || !page.querySelector(".od-language")) throw new Error(reply.statusText);
  return page.documentElement;
}

const inside = (node) => [...(node.nodeName === "TEMPLATE" ? node.content : node).childNodes];
const shapeOf = (node) => String(inside(node).map(({ nodeName }) => nodeName));

// Two drawings of one page give what each text becomes. Where the order of words differs, a whole element does.
function compare(old, next, words, phrases) {
  if (!old.attributes) return void words.set(old.nodeValue, next.nodeValue);
  for (const { name, value } of old.attributes) {
    if (WORDY.test(name) && value !== next.getAttribute(name)) words.set(value, next.getAttribute(name));
  }
  if (shapeOf(old) !== shapeOf(next)) return void phrases.set(old.innerHTML, next);
  inside(old).forEach((child, at) => compare(child, inside(next)[at], words, phrases));
}

function reword(node, words, phrases) {
  if (!node.attributes) return void (node.nodeValue = words.get(node.nodeValue) ?? node.nodeValue);
  if (node.matches(".od-widget, .od-cells, script, style, bdi")) return;
  for (const { name, value } of node.attributes) {
    if (WORDY.test(name) && words.get(value)) node.setAttribute(name, words.get(value));
  }
  const phrase = phrases.size && !node.querySelector("input, select") && phrases.get(node.innerHTML);
  if (phrase) node.replaceChildren(...inside(phrase.cloneNode(true)));
  else inside(node).forEach((child) => reword(child, words, phrases));
}

async function changeInPlace(code) {
  // A new student's welcome was drawn on the page where they joined.
  const addresses = [location.href, ...(document.querySelector(".od-welcome") ? [`${root}join`] : [])];
  const pairs = await Promise.all(addresses.map((one) => Promise.all([drawnIn(html.lang, one), drawnIn(code, one)])));
  const [words, phrases, [[, next]]] = [new Map(), new Map(), pairs];
  pairs.forEach((pair) => compare(...pair, words, phrases));
  reword(html, words, phrases);
  menu().replaceWith(next.querySelector(".od-language"));
  menu().firstChild.focus();
  Object.assign(html, { lang: code, dir: next.dir });
  remember(code);
  dispatchEvent(new Event("oddice:language"));
}

async function pick(code) {
  const isLive = document.querySelector("[data-socket], [data-job], .od-cells");
  if (!isLive && !isTouched && remember(code)) {
    // A reload would send a form again, but going to an address with a hash would load nothing.
    return location.hash ? location.reload() : location.replace(location.href);
  }
  try {
    await changeInPlace(code);
  } catch {
    const problem = Object.assign(document.createElement("p"), { role: "alert", textContent: document.body.dataset.unanswered });
    menu().querySelector("p")?.remove();
    menu().lastChild.append(problem);
  }
}

addEventListener("click", ({ target }) => {
  if (!menu().contains(target)) menu().open = false;
  else if (target.dataset.language) picking = picking.then(() => pick(target.dataset.language));
  isTouched ||= Boolean(target.closest("main form"));
});
addEventListener("input", () => (isTouched = true));
menu().parentNode.addEventListener("keydown", ({ key }) => key === "Escape" && (menu().open = false));

// Tabs share the cookie. One whose language was picked takes it back when it is used, for its links and reloads.
for (const use of ["focus", "pointerdown", "keydown"]) {
  addEventListener(use, () => isServed && document.body.dataset.oddicePicked && remember(html.lang), true);
}
try {
  if (JSON.parse(sessionStorage.getItem(KEPT)) === html.lang) document.body.dataset.oddicePicked = html.lang;
} catch {}
