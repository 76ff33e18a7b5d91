// Connects a static page's widgets to Python, which runs in a worker so that the page never freezes.
import { Widgets } from "./model.js";
import { keep, root } from "./offline.js";

const job = JSON.parse(document.querySelector("[data-job]").dataset.job);
const [words, bar] = document.querySelector(".od-loading").children;
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const widgets = new Widgets((text) => worker.postMessage(text));

function fail() {
  words.textContent = "This page could not load. Check the connection and reload, or try a newer browser.";
  bar.hidden = true;
}

worker.onerror = fail;
worker.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  const { done, failed } = message;
  if (failed) fail();
  if (done) {
    bar.value = done;
    words.textContent = done < 0.85 ? "Fetching the dice. Only the first visit takes long." : "Almost ready…";
  }
  widgets.hear(message);
  if (message.widgets) keep(job.files.map((name) => root + job.runtime + name));
};
worker.postMessage({ ...job, root });
