// Joining a room, or returning to a seat with its personal code.
import { firstShown, member, takeSeat } from "./device.js";
import { find, random, root } from "./plain.js";
import { ask, keep, keepHere, recallHere } from "./seat.js";

const form = find("join");
const { code, nickname, personal_code: personalCode } = form.elements;
const [submit, problem] = [".od-main", "[role=alert]"].map((part) => form.querySelector(part));
const bare = (text) => text.replace(/[^a-z0-9]/gi, "").toUpperCase();
let mode = "new";

function turnTo(next) {
  mode = next;
  for (const part of form.querySelectorAll("[data-modes]")) {
    part.hidden = !part.dataset.modes.split(" ").includes(mode);
    part.querySelectorAll("input").forEach((input) => (input.disabled = part.hidden));
  }
  nickname.readOnly = mode === "taken";
  problem.hidden = true;
  ([code, nickname, personalCode].find((input) => !input.disabled && !input.value) ?? (nickname.disabled ? personalCode : nickname)).focus();
}

function complain(words) {
  Object.assign(problem, { hidden: false, textContent: words });
}

// The same token for the same try, even after a reload, so that a lost reply costs nobody their name.
function tokenFor(attempt) {
  const last = recallHere("oddice:joining");
  const token = last?.attempt === attempt ? last.token : random();
  keepHere("oddice:joining", { attempt, token });
  return token;
}

function settleIn(seat) {
  takeSeat(`${seat.code}.${seat.token}`, seat.nickname);
  keepHere("oddice:joining", null);
  // Straight to the lesson, as every page on the way would use up a warm kernel.
  const isOurs = form.dataset.lessons.split(" ").includes(seat.lesson);
  const landing = seat.landing ?? (isOurs ? `lessons/${seat.lesson}` : "room/student");
  if (seat.written_code) {
    const welcome = document.createElement("div");
    welcome.append(find("welcome").content.cloneNode(true));
    welcome.querySelector("strong").textContent = seat.written_code;
    keepHere("oddice:welcome", { member, html: welcome.innerHTML });
  }
  // Going back must not show the next student this one's code.
  personalCode.value = "";
  location.replace(root + landing);
}

async function enter() {
  // Nor must a code that was typed in the wrong field become a name that the class sees.
  if (mode === "new" && new RegExp(form.dataset.personalCode).test(nickname.value.replace(/[\s-]/g, "").toUpperCase())) {
    [personalCode.value, nickname.value] = [nickname.value, ""];
    turnTo("back");
  }
  // Emptying this list of earlier students' tokens also shows whether anything can be kept.
  if (!keep("oddice:seats", [])) return complain(form.dataset.blocked);
  const room = bare(code.value).slice(0, 12) || "0";
  const who = Object.fromEntries([nickname, personalCode].filter((input) => !input.disabled).map((input) => [input.name, input.value]));
  const [heldRoom, heldToken] = member.split(".");
  const body = { ...who, token: tokenFor(`${room} ${mode === "new" ? nickname.value : random()}`), earlier: heldRoom === room ? [heldToken] : [] };
  const reply = await ask(`${root}api/rooms/${room}/${mode === "new" ? "students" : "devices"}`, { body });
  if (!reply) return complain(form.dataset.unanswered);
  if (!reply.error) return settleIn(reply);
  if (reply.needs === "personal_code") return turnTo("taken");
  if (reply.needs === "nickname") turnTo("named");
  complain(reply.error);
}

async function send() {
  submit.disabled = true;
  await enter().finally(() => (submit.disabled = false));
}

// A seat's link holds its personal code, which leaves the address bar at once.
function followSeatLink() {
  if (location.hash.length < 2) return false;
  personalCode.value = bare(location.hash);
  history.replaceState(null, "", location.pathname);
  turnTo("back");
  if (code.value) send();
  return true;
}

// By name, so that the next student on a shared device doesn't walk into someone else's seat.
async function offerCurrentSeat() {
  const [room, secret] = member.split(".");
  if (!secret || !room.startsWith(code.value)) return;
  const status = await ask(`${root}api/rooms/${room}/`, { secret });
  find("known").querySelector("bdi").textContent = status?.nickname ?? "";
  find("known").hidden = !status?.nickname;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
form.addEventListener("click", ({ target }) => target.dataset.turn && turnTo(target.dataset.turn));
addEventListener("hashchange", followSeatLink);
addEventListener("oddice:language", () => (problem.hidden = true));
if (!followSeatLink()) firstShown.then(offerCurrentSeat);
