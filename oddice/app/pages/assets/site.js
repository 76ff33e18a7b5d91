// Connects a static page's widgets to Python, which runs in a worker so that the page never freezes.
import { Widgets } from "./model.js";
import { keep, root } from "./offline.js";

const given = document.querySelector("[data-job]").dataset;
const job = JSON.parse(given.job);
const [words, bar] = document.querySelector(".od-loading").children;
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const widgets = new Widgets((text) => worker.postMessage(text));

function fail() {
  words.textContent = given.failed;
  bar.hidden = true;
}

function keepAll() {
  // The switch may have changed it.
  const { catalogue } = JSON.parse(given.job);
  keep([...job.files.map((name) => root + job.runtime + name), ...(catalogue ? [root + catalogue] : [])]);
}

worker.onerror = fail;
worker.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  const { done, failed } = message;
  if (failed) fail();
  if (done) {
    bar.value = done;
    words.textContent = done < 0.85 ? given.fetching : given.nearly;
  }
  widgets.hear(message);
  if (message.widgets) keepAll();
};
addEventListener("oddice:language", keepAll);
worker.postMessage({ ...job, root });
