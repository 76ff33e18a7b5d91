// Fetches the cards with the teacher's key, which leaves the address bar at once.
import { find, root } from "./plain.js";
import { ask, keepHere, recallHere } from "./seat.js";

const sheet = find("cards");
const [code, secret] = (location.hash.slice(1) || recallHere("oddice:cards") || "").split(".");
const student = new URLSearchParams(location.search).get("student");
if (secret) keepHere("oddice:cards", `${code}.${secret}`);
history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => location.reload());
find("print").onclick = () => print();

async function fill() {
  const isKey = /^\w+$/.test(code) && secret;
  const reply = isKey ? await ask(`${root}api/rooms/${code}/cards`, { body: { student }, secret }) : { error: sheet.dataset.keyless };
  if (reply?.html) sheet.innerHTML = reply.html;
  else {
    const textContent = reply?.error ?? sheet.dataset.unanswered;
    sheet.replaceChildren(Object.assign(document.createElement("p"), { className: "od-verdict od-wrong", textContent }));
  }
  find("print").hidden = !sheet.querySelector("section");
}
addEventListener("oddice:language", fill);
fill();
