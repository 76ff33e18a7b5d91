// Joining a room.
import { find, keep, onSubmit, post, random, recall } from "./plain.js";

const KEPT_SEATS = 50;
const token = random();
onSubmit(find("join"), async ({ code, nickname }) => {
  const typed = code.replace(/[^a-z0-9]/gi, "").slice(0, 12) || "0";
  // This browser's earlier seats, so that whoever left can come back under their own nickname.
  const known = [`${typed.toUpperCase()}.${token}`, recall("oddice:member"), ...(recall("oddice:seats") ?? [])];
  const seats = [...new Set(known)].filter(Boolean).slice(0, KEPT_SEATS);
  if (!keep("oddice:seats", seats)) {
    throw new Error(
      "This browser’s storage is blocked or full, so it can’t keep your seat. Allow cookies and site data for this site, then join again.",
    );
  }
  const earlier = seats.filter((seat) => seat.startsWith(`${typed.toUpperCase()}.`)).map((seat) => seat.split(".")[1]);
  const joined = await post(`api/rooms/${typed}/students`, { nickname, token, earlier });
  keep("oddice:member", `${joined.code}.${joined.token ?? token}`);
  // Straight to the lesson, as every page on the way would use up a warm kernel.
  return /^[1-8]$/.test(joined.lesson) ? `lessons/${joined.lesson}` : "room/student";
});
const member = recall("oddice:member");
find("known").hidden = !member || !member.startsWith(find("join").code.value);
