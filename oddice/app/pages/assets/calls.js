// Shows a student the room's calls to a challenge or a tournament, on every page of a server.
import { isForStudents, isJoinPage, isShown, isTestPage, member } from "./device.js";
import { keepHere, recallHere } from "./seat.js";

const PUT_OFF = "oddice:calls-put-off";
const RETRY_MS = 5000;
const GIVE_UP_MS = 60_000;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const holder = Object.assign(document.createElement("div"), { className: "od-calls" });
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
let calls = [];
let shown, asking;
const [code, token] = member.split(".");
const putOff = new Set(recallHere(PUT_OFF)?.[member]);

function post(path, body, signal) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  headers["Oddice-Language"] = document.documentElement.lang;
  return fetch(new URL(path, root), { method: "POST", headers, body: JSON.stringify(body), signal }).catch(() => null);
}

const isOnPage = ({ game, page }) =>
  game ? document.querySelector(`[data-shows-call="${game}"]`) : location.pathname.startsWith(page);

async function show() {
  // Once the page has opened the game in its address, a reload must not open it again.
  const [, opened] = location.hash.match(/^#game=(\w+)$/) ?? [];
  if (opened && isOnPage({ game: opened })) history.replaceState(null, "", location.pathname);
  const next = calls.find((call) => !putOff.has(call.id) && !isOnPage(call));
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
  const reply = await post(`api/rooms/${code}/challenges/${call.game}`, { answer });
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
  keepHere(PUT_OFF, { [member]: [...putOff] });
}

// A hidden tab asks nothing, as a browser has only six connections to a server.
async function listen() {
  let seen = "";
  for (;;) {
    if (document.hidden || !isShown()) {
      await pause(1000);
      continue;
    }
    const request = (asking = new AbortController());
    const patience = setTimeout(() => request.abort(), GIVE_UP_MS);
    const reply = await post(`api/calls/${code}`, { seen }, request.signal);
    const news = reply?.ok && (await reply.json().catch(() => null));
    clearTimeout(patience);
    if (news?.calls) [calls, seen] = [news.calls, news.seen];
    if ([401, 410].includes(reply?.status)) [calls, seen] = [[], ""];
    show();
    if (reply?.status === 401) return;
    await pause(news ? 1000 * news.pause : request.signal.aborted ? 0 : RETRY_MS * (0.5 + Math.random()));
  }
}

if (member && isForStudents && !isJoinPage && !isTestPage) {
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
