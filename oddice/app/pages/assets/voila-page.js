// Runs before Voilà's front end, and keeps the page and its kernel alive for as long as each other.
import { hasEnded } from "./device.js";
import { takeTeachersKey } from "./teacher.js";
import { keepClear } from "./view.js";
import "./welcome.js";

const CHECK_MS = 5000;
const root = new URL(document.body.dataset.oddiceRoot, location.href);
const id = document.querySelector("[data-kernel]")?.dataset.kernel;
const address = new URL(`api/kernels/${id}`, root);
const loading = document.querySelector(".od-loading");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
let kernel;

async function start() {
  while (!window.jupyterapp) await pause(50);
  const manager = await window.jupyterapp.widgetManagerPromise.promise;
  kernel = manager.kernel;
  kernel.statusChanged.connect((_, status) => status.endsWith("restarting") && location.reload());
  while (!manager.restoredStatus) await pause(50);
  loading.remove();
}

// If the kernel has gone, a reload gets another, and the browser's own copy restores our widgets.
async function watch() {
  const notice = Object.assign(document.createElement("p"), { className: "od-notice od-floating" });
  notice.setAttribute("role", "status");
  for (;;) {
    await pause(CHECK_MS);
    if (hasEnded()) return;
    const answer = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout?.(2 * CHECK_MS) }).catch(() => null);
    if (answer?.status === 404) return location.reload();
    if (!answer?.ok) {
      notice.textContent = document.body.dataset.reconnecting;
      document.querySelector("main").prepend(notice);
      keepClear(notice);
      continue;
    }
    // A dropped Wi-Fi connection doesn't close the socket, and Jupyter soon stops trying one that closed.
    if (notice.isConnected || kernel?.connectionStatus === "disconnected") kernel?.reconnect().catch(() => {});
    notice.remove();
  }
}

takeTeachersKey(root);
if (id) {
  // Voilà would end the kernel on this event, which a mail link fires too, and an iPad never does.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  for (const end of ["pagehide", "oddice:changed-hands"]) addEventListener(end, () => navigator.sendBeacon(`${address}/leave`));
  addEventListener("oddice:changed-hands", () => kernel?.dispose());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  start();
  watch();
} else loading.remove();
