// Connects a page's widgets to one of the server's workers, and keeps them connected.
import { firstShown } from "./device.js";
import { Widgets } from "./model.js";
import { recallHere } from "./seat.js";
import { keepClear } from "./view.js";

const SILENCE_MS = 8000;
const PULSE_MS = 15_000;
const SLOWEST_BYTES_A_MS = 20;
const GOODBYE = 1000;
const BACK_SOON = 4000;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const given = document.querySelector("[data-socket]").dataset;
const address = new URL(given.socket, root).href.replace("http", "ws");
const notice = Object.assign(document.createElement("p"), { className: "od-notice" });
const widgets = new Widgets((text) => ready && send(text));
let socket, silence, retry, offeredKey;
let key = "";
let ready = false;
let failures = 0;

function send(text) {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(text);
  expectReply();
}

// A dropped Wi-Fi connection doesn't close the socket. It only goes quiet.
function expectReply() {
  silence ??= setTimeout(reconnect, SILENCE_MS * (ready ? 1 : 2) + socket.bufferedAmount / SLOWEST_BYTES_A_MS);
}

function warn(words) {
  notice.textContent = words;
  document.querySelector("main").prepend(notice);
  // Where there are controls already, the notice must not push them from under a finger.
  notice.style.translate = "";
  if (notice.classList.toggle("od-floating", Boolean(document.querySelector(".od-body > *")))) keepClear(notice);
}

function hear(message) {
  if (message.refused) return warn(JSON.parse(given.refusals)[message.refused] ?? message.refused);
  if (message.assets && !import.meta.url.includes(message.assets)) return location.reload();
  offeredKey = message.key ?? offeredKey;
  // A new page's key is worth keeping only once its widgets have been told that it is new.
  if (message.resumed || message.widgets) [key, ready, failures] = [offeredKey, true, 0];
  if (ready) notice.remove();
  if (message.resumed) widgets.reconnect();
  widgets.hear(message);
}

function connect() {
  socket = new WebSocket(address);
  expectReply();
  socket.onopen = () => send(key);
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = null;
    hear(JSON.parse(data));
  };
}

function disconnect(code) {
  [silence, retry].forEach(clearTimeout);
  [silence, ready] = [null, false];
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close(code);
}

// At uneven times, so that a whole school doesn't come back in the same instant.
function reconnect() {
  disconnect(BACK_SOON);
  if (++failures > 2 && !notice.isConnected && !widgets.areWaiting) warn(document.body.dataset.reconnecting);
  retry = setTimeout(connect, Math.min(failures, 6) * (250 + 500 * Math.random()));
}

notice.setAttribute("role", "status");
await firstShown;
// Most pages need neither script, and a class that opens a lesson together pays for each request.
if (/\/room\/(teach|projector)/.test(location.pathname)) (await import("./teacher.js")).takeTeachersKey(root);
if (recallHere("oddice:welcome")) import("./welcome.js");
for (const end of ["pagehide", "oddice:changed-hands"]) addEventListener(end, () => disconnect(GOODBYE));
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || send(""));
setInterval(() => send(""), PULSE_MS);
connect();
