// A teacher's keys: taking one out of the address bar, and this browser's list of her rooms.
import { keepHere, recallHere } from "./seat.js";

const OFFER = "oddice:offer";
const ROOMS = "oddice:rooms";
const MOST_ROOMS = 100;
const codeOf = (key) => key.split(".")[0];

// Each is { key: "CODE.key", name }, the last visited first.
export function knownRooms() {
  try {
    return JSON.parse(localStorage.getItem(ROOMS)).filter((room) => typeof room.key === "string");
  } catch {
    return [];
  }
}

function list(key, ...first) {
  const others = knownRooms().filter((room) => codeOf(room.key) !== codeOf(key));
  try {
    localStorage.setItem(ROOMS, JSON.stringify([...first, ...others].slice(0, MOST_ROOMS)));
  } catch {
    // Where storage is blocked, the private link is the only way back.
  }
}

export const rememberRoom = (key, name) => list(key, { key, name });

export function forgetRoom(key) {
  list(key);
  if (sessionStorage.getItem("oddice:teacher") === key) sessionStorage.removeItem("oddice:teacher");
}

// Null if no answer came.
export function askRoom(root, key, subject = "") {
  const headers = { Authorization: `Bearer ${key.split(".")[1]}` };
  return fetch(`${root}api/rooms/${codeOf(key)}/${subject}`, { headers }).catch(() => null);
}

// It leaves the address bar at once, where a class could read it.
export function takeKey(name) {
  let key = location.hash.slice(1);
  try {
    if (key) sessionStorage.setItem(name, key);
    key = sessionStorage.getItem(name) ?? "";
    history.replaceState(null, "", location.pathname);
  } catch {
    // Where storage is blocked, the history's state still outlasts a reload.
    key ||= history.state?.key ?? "";
    history.replaceState({ key }, "", location.pathname);
  }
  addEventListener("hashchange", () => location.reload());
  return key;
}

// A paper or a chance lab question waits in this tab while she chooses a room, or opens one.
function putOfferAside() {
  if (!/^#(paper|q)=/.test(location.hash)) return;
  keepHere(OFFER, location.hash);
  const rooms = knownRooms();
  history.replaceState(null, "", location.pathname + (rooms.length === 1 ? `#${rooms[0].key}` : ""));
}

function bringOfferBack() {
  const offer = recallHere(OFFER);
  keepHere(OFFER, null);
  if (offer) history.replaceState(history.state, "", location.pathname + offer);
}

export async function takeTeachersKey(root) {
  const projects = location.pathname.includes("/room/projector");
  if (!projects && !location.pathname.includes("/room/teach")) return;
  if (!projects) putOfferAside();
  const key = takeKey(projects ? "oddice:projector" : "oddice:teacher");
  if (key && !projects) bringOfferBack();
  document.body.dataset.oddiceTeacher = key;
  // A bookmark of her page has no key.
  if (!key && !projects && knownRooms().length) location.replace(`${root}room`);
  if (!key) return;
  // This also tells the server that the class's address knows the code.
  const reply = await askRoom(root, key, projects ? "projector" : "");
  const room = !projects && reply?.ok && (await reply.json().catch(() => null));
  if (room?.id === null) rememberRoom(key, room.name);
}
