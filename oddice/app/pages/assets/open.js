// The teacher's way in: this browser's rooms, a new room, or a room from a file.
import { find, onSubmit, post, root, send } from "./plain.js";
import { askRoom, forgetRoom, knownRooms, rememberRoom } from "./teacher.js";

function enter({ code, key }, name) {
  rememberRoom(`${code}.${key}`, name);
  return `room/teach#${code}.${key}`;
}

onSubmit(find("open"), async ({ lesson, days, name }) =>
  enter(await post("api/rooms", { lesson, days: Number(days), name }), name),
);

onSubmit(find("restore"), async ({ file }) => {
  const { limit, tooBig, stopped } = find("restore").elements.file.dataset;
  if (file.size > Number(limit)) throw new Error(tooBig);
  const progress = find("restore").querySelector("progress");
  progress.hidden = false;
  const sent = send("api/room-file", "application/octet-stream", file, { 413: stopped });
  return enter(await sent.finally(() => (progress.hidden = true)), "");
});

const known = find("known");
const showList = () => (known.hidden = !known.querySelector("li"));

// It is shown at once, and stays if the server doesn't answer.
async function list({ key, name }) {
  const line = known.querySelector("template").content.firstChild.cloneNode(true);
  const [title, code, until] = line.querySelectorAll("[data-part]");
  const forget = line.querySelector("button");
  const call = (words) => (title.textContent = words || line.dataset.words.replace("{code}", code.textContent));
  const drop = () => {
    line.remove();
    showList();
  };
  code.textContent = key.split(".")[0];
  call(name);
  line.querySelector("a").href = `${root}room/teach#${key}`;
  forget.onclick = () => {
    if (!confirm(forget.dataset.words)) return;
    forgetRoom(key);
    drop();
  };
  known.querySelector("ul").append(line);
  const reply = await askRoom(root, key, "desk");
  // Its key is kept, in case the server was only started with another database.
  if (reply?.status === 401) drop();
  if (!reply?.ok) return;
  const room = await reply.json();
  const [words, time] = room.days_left > 0 ? [until.dataset.open, room.expires] : [until.dataset.closed, room.erased];
  const date = new Date(1000 * time).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
  call(room.name);
  until.textContent = words.replace("{date}", date);
}

function listAll() {
  known.querySelector("ul").replaceChildren();
  knownRooms().forEach(list);
  showList();
}

listAll();
addEventListener("oddice:language", listAll);
addEventListener("pageshow", (event) => event.persisted && location.reload());
