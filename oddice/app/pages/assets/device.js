// A device has one seat. A student's page shows only while that seat is the one it opened with, and is in use.
import { ask, keep, keepHere, recall } from "./seat.js";

const MEMBER = "oddice:member";
const NICKNAME = "oddice:nickname";
const USED = "oddice:used";
const LEFT = "oddice:left";
const IDLE_MS = 50 * 60_000;
const PATIENCE_MS = 3000;
const MOST_LEFT = 20;
const FOR_TEACHERS = /^(host|check|marksheet|tailor|room(?!\/(student|test|tournament|experiment))|lessons\/\w+\/(notes|key))(\/|$)/;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const route = location.pathname.slice(root.pathname.length);
const held = () => String(recall(MEMBER) ?? "");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const impatient = () => ({ signal: AbortSignal.timeout?.(PATIENCE_MS) });
let unkeptUse = 0;
let scrolled = 0;
let isOver = false;
let question, begin;

export const isForStudents = !FOR_TEACHERS.test(route);
export const isJoinPage = /^join(\/|$)/.test(route);
export const isTestPage = /^room\/test(\/|$)/.test(route);
// "CODE.token", or "" in no room.
export let member = held();
export const hasEnded = () => isOver;
export const isShown = () => !isOver && !question;
export const firstShown = new Promise((done) => (begin = done));

// A clock that has been put back hides how long it has been.
const isIdle = () => Boolean(held()) && Math.abs(Date.now() - (unkeptUse || Number(recall(USED)) || 0)) >= IDLE_MS;
const noteUse = () => (unkeptUse = keep(USED, Date.now()) ? 0 : Date.now());
const left = () => [recall(LEFT) ?? []].flat().map(String);

// A token waits here until the server has heard that it is given up.
function signOut(...seats) {
  for (const seat of new Set([...left(), ...seats].filter(Boolean))) {
    if (!left().includes(seat)) keep(LEFT, [...left(), seat].slice(-MOST_LEFT));
    const [room, token] = seat.split(".");
    ask(`${root}api/rooms/${room}/leaving`, { body: { token }, keepalive: true }).then((reply) => {
      if (reply?.status < 500) keep(LEFT, left().filter((other) => other !== seat));
    });
  }
}

export function takeSeat(next, nickname) {
  const last = held();
  noteUse();
  keep(NICKNAME, nickname);
  keep(MEMBER, (member = next));
  if (last !== next) signOut(last);
}

// Out of sight, and out of the reach of keys and screen readers.
function cover() {
  if (isShown()) scrolled = scrollY;
  document.body.classList.add("od-covered");
  window.speechSynthesis?.cancel();
}

function dialogFrom(id) {
  const dialog = document.getElementById(id).content.firstChild.cloneNode(true);
  // Escape is no answer.
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  return dialog;
}

// It reloads only when it is looked at, as a page may cost a kernel, and when the server is there to answer.
async function end(next) {
  if (isOver) return;
  cover();
  isOver = true;
  question?.remove();
  document.querySelector("main").replaceChildren();
  dispatchEvent(new Event("oddice:changed-hands"));
  if (!held()) keep(NICKNAME, null);
  if (member !== held()) signOut(member);
  const waiting = dialogFrom("changed-hands");
  while (document.hidden || !(await ask(`${root}api/check`, impatient()))) {
    if (!waiting.isConnected) document.body.appendChild(waiting).showModal();
    await pause(500);
  }
  if (next) location.replace(next);
  else location.reload();
}

function giveUpSeat(next) {
  keep(MEMBER, "");
  end(next);
}

async function askWho() {
  cover();
  const dialog = (question = dialogFrom("are-you"));
  const [room, secret] = member.split(".");
  const seat = await ask(`${root}api/rooms/${room}/`, { secret, ...impatient() });
  check();
  if (isOver || question !== dialog) return;
  // The teacher has taken the seat away, or the room is gone.
  if (seat?.status === 401) return giveUpSeat();
  const nickname = seat?.nickname ?? recall(NICKNAME);
  const [named, nameless] = dialog.querySelectorAll("h1");
  named.querySelector("bdi").textContent = nickname;
  (nickname ? nameless : named).remove();
  const [yes, no] = dialog.querySelectorAll("button");
  yes.onclick = () => (noteUse(), check());
  no.onclick = () => giveUpSeat(isJoinPage ? null : `${root}join/${room}`);
  document.body.appendChild(dialog).showModal();
}

function carryOn() {
  document.body.classList.remove("od-covered");
  // Closing it gives the focus back.
  question.close();
  question.remove();
  question = null;
  scrollTo(0, scrolled);
  dispatchEvent(new Event("resize"));
}

// A seat's link says who is there.
const isScanning = isJoinPage && location.hash.length > 1;

function check() {
  if (isOver) return;
  if (!isForStudents) return begin();
  if (held() !== member) return void end();
  if (isIdle() && !isScanning) return void (question || askWho());
  if (question) carryOn();
  begin();
}

// After a sleep, a touch may come before any timer. It must neither reach the page nor count as use.
function touched(event) {
  check();
  if (isShown()) return void (held() && !isIdle() && noteUse());
  if (event.target.closest?.(".od-who")) return;
  event.stopImmediatePropagation();
  if (event.type === "click") event.preventDefault();
}

for (const use of ["pointerdown", "keydown", "click"]) addEventListener(use, touched, true);
for (const news of ["storage", "pageshow", "focus"]) addEventListener(news, check);
// A widget has left the room, and may name the page to go to.
addEventListener("oddice:seat", ({ detail }) => (detail ? end(detail) : check()));
for (const news of ["visibilitychange", "resume"]) document.addEventListener(news, check);
addEventListener("online", () => signOut());
setInterval(check, 1000);
// Earlier releases gave each tab a seat of its own.
keepHere(MEMBER, null);
signOut();
check();
