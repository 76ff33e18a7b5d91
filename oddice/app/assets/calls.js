// Shows a student the room's calls to a challenge or a tournament, on every page of a server.
const PUT_OFF = "oddice:calls-put-off";
const RETRY_MS = 5000;
const GIVE_UP_MS = 60_000;
const NOT_FOR_STUDENTS = /^(join|host|room\/(teach|projector)|room\/?$)/;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const holder = Object.assign(document.createElement("div"), { className: "od-calls" });
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
let calls = [];
let shown, caller, asking;

function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

const seat = () => read("sessionStorage", "oddice:member") ?? read("localStorage", "oddice:member");
const putOff = new Set(read("sessionStorage", PUT_OFF));

function post(path, member, body, signal) {
  const headers = { Authorization: `Bearer ${member.split(".")[1]}`, "Content-Type": "application/json" };
  headers["Oddice-Language"] = document.documentElement.lang;
  return fetch(new URL(path, root), { method: "POST", headers, body: JSON.stringify(body), signal }).catch(() => null);
}

const codeOf = (member) => member.split(".")[0];
const isOnPage = ({ game, page }) =>
  game ? document.querySelector(`[data-shows-call="${game}"]`) : location.pathname.startsWith(page);

async function show() {
  // Once the page has opened the game in its address, a reload must not open it again.
  const [, opened] = location.hash.match(/^#game=(\w+)$/) ?? [];
  if (opened && isOnPage({ game: opened })) history.replaceState(null, "", location.pathname);
  const next = caller === seat() ? calls.find((call) => !putOff.has(call.id) && !isOnPage(call)) : undefined;
  // An open dialog is not swapped for another under the student's finger.
  const isBeingRead = holder.querySelector("dialog[open]") && calls.some(({ id }) => id === shown?.id);
  if ((next?.id === shown?.id && next?.html === shown?.html) || isBeingRead) return;
  shown = next;
  holder.innerHTML = next?.html ?? "";
  const opener = holder.querySelector(".od-call");
  if (opener) (await import("./view.js")).keepClear(opener);
}

function drop(call) {
  calls = calls.filter(({ id }) => id !== call.id);
  show();
}

async function answer({ answer, then }) {
  const [call, problem] = [shown, holder.querySelector("[role=alert]")];
  const reply = await post(`api/rooms/${codeOf(caller)}/challenges/${call.game}`, caller, { answer });
  if (reply?.ok) {
    if (then) location.href = then;
    return drop(call);
  }
  const refusal = await reply?.json().catch(() => null);
  Object.assign(problem, { hidden: false, textContent: refusal?.error ?? problem.dataset.failure });
}

function later() {
  putOff.add(shown.id);
  drop(shown);
  try {
    sessionStorage.setItem(PUT_OFF, JSON.stringify([...putOff]));
  } catch {
    // Where storage is blocked, the next page calls again.
  }
}

// A hidden tab asks nothing, as a browser has only six connections to a server.
async function listen() {
  let seen = "";
  let refused;
  for (;;) {
    const member = seat();
    if (!member || member === refused || document.hidden) {
      await pause(1000);
      continue;
    }
    if (member !== caller) [calls, seen, caller] = [[], "", member];
    const request = (asking = new AbortController());
    const patience = setTimeout(() => request.abort(), GIVE_UP_MS);
    const reply = await post(`api/calls/${codeOf(member)}`, member, { seen }, request.signal);
    const news = reply?.ok && (await reply.json().catch(() => null));
    clearTimeout(patience);
    if (news?.calls) [calls, seen] = [news.calls, news.seen];
    if (reply?.status === 401) [calls, refused] = [[], member];
    if (reply?.status === 410) [calls, seen] = [[], ""];
    show();
    await pause(news ? 1000 * news.pause : request.signal.aborted ? 0 : RETRY_MS * (0.5 + Math.random()));
  }
}

if (!NOT_FOR_STUDENTS.test(location.pathname.slice(root.pathname.length))) {
  holder.setAttribute("aria-live", "polite");
  document.querySelector("body > header").append(holder);
  holder.addEventListener("click", ({ target }) => {
    if (target.closest(".od-call")) holder.querySelector("dialog").showModal();
    else if (target.dataset.answer) answer(target.dataset);
    else if ("later" in target.dataset) later();
    else if (target.href) holder.querySelector("dialog").close();
  });
  document.addEventListener("visibilitychange", () => asking?.abort());
  addEventListener("oddice:language", () => asking?.abort());
  addEventListener("online", () => asking?.abort());
  setInterval(show, 500);
  listen();
}
