// Connects a static page's widgets to Python, which runs in a worker so that the page never freezes.
import { Model } from "./model.js";
import { keep, root } from "./offline.js";

const job = JSON.parse(document.querySelector("[data-job]").dataset.job);
const [words, bar] = document.querySelector(".od-loading").children;
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const models = [];

function fail() {
  words.textContent = "This page could not load. Check the connection and reload, or try a newer browser.";
  bar.hidden = true;
}

worker.onerror = fail;
worker.onmessage = ({ data }) => {
  const { done, failed, widgets, index, state } = JSON.parse(data);
  if (failed) fail();
  if (done) {
    bar.value = done;
    words.textContent = done < 0.85 ? "Fetching the dice. Only the first visit takes long." : "Almost ready…";
  }
  if (state) models[index].update(state);
  for (let at = 0; at < widgets; at++) {
    const el = document.querySelector("main").appendChild(document.createElement("div"));
    el.dataset.widget = at;
    models.push(new Model(el, (message) => worker.postMessage([at, JSON.stringify(message)])));
    models[at].connect();
  }
  if (widgets) keep(job.files.map((name) => root + job.runtime + name));
};
worker.postMessage({ ...job, root });
