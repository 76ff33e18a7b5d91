// Connects a page's widgets to its kernel, over Voilà's websocket, and keeps them connected.
import { Model } from "./model.js";
import { takeTeachersKey } from "./teacher.js";

const SILENCE_MS = 8000;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const kernel = new URL(`api/kernels/${document.querySelector("[data-kernel]").dataset.kernel}`, root);
const models = new Map();
let socket, silence, retry;
let sent = 0;

function send(comm_id, content) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  const header = { msg_id: `${++sent}`, msg_type: "comm_msg", session: "page", version: "5.3" };
  const data = { method: "custom", content };
  const text = JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content: { comm_id, data } });
  socket.send(text);
  // A dropped Wi-Fi connection doesn't close the socket. It only goes quiet.
  silence ??= setTimeout(reconnect, SILENCE_MS + text.length / 20);
}

function connect() {
  socket = new WebSocket(`${kernel.href.replace("http", "ws")}/channels?session_id=${Math.random()}`);
  socket.onopen = () => models.forEach((model) => model.connect());
  socket.onclose = () => (retry = setTimeout(reconnect, 1000));
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = null;
    const { msg_type, content } = JSON.parse(data);
    if (msg_type === "comm_msg") models.get(content.comm_id)?.update(content.data.state ?? {});
    if (["restarting", "dead"].includes(content.execution_state)) location.reload();
  };
}

// If the kernel has gone, a reload gets another, and the browser's own copy restores the page.
async function reconnect() {
  [silence, retry].forEach(clearTimeout);
  silence = null;
  socket.onclose = socket.onmessage = null;
  socket.close();
  const answer = await fetch(kernel, { cache: "no-store", signal: AbortSignal.timeout?.(5000) }).catch(() => null);
  if (answer?.status === 404) location.reload();
  else if (answer?.ok) connect();
  else retry = setTimeout(reconnect, 1000);
}

takeTeachersKey(root);
for (const el of document.querySelectorAll("[data-widget]")) {
  models.set(el.dataset.widget, new Model(el, (content) => send(el.dataset.widget, content)));
}
if (!models.size) document.querySelector(".od-loading").remove();
addEventListener("pagehide", () => {
  socket.onclose = null;
  navigator.sendBeacon(`${kernel}/leave`);
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
connect();
