// The connection check.
import { find, post, random, root } from "./plain.js";
import { keep, recall } from "./seat.js";

if (find("devices")) {
  setInterval(async () => {
    const headers = { "Oddice-Language": document.documentElement.lang };
    const { devices, words } = await fetch(`${root}api/check`, { headers }).then((reply) => reply.json()).catch(() => ({}));
    if (!devices) return;
    find("devices").textContent = words;
    find("devices").classList.add("od-right");
  }, 1000);
}
if (find("device")) {
  // The history's state outlasts a reload even where storage is blocked.
  const device = recall("oddice:device") ?? history.state?.device ?? random();
  keep("oddice:device", device);
  history.replaceState({ device }, "");
  const socket = new WebSocket(`${root.replace("http", "ws")}api/check/echo`);
  socket.onopen = () => socket.send("hello");
  socket.onerror = () => (find("device").textContent = find("device").dataset.blocked);
  socket.onmessage = async () => {
    await post("api/check", { device });
    find("device").textContent = find("device").dataset.works;
  };
}
