// Joining and opening a room, and the connection check.
const KEPT_SEATS = 50;
const root = new URL(document.body.dataset.oddiceRoot, location.href).href;
const find = (id) => document.getElementById(id);
const random = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// A browser may forbid its storage, even to look at.
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const keep = (key, value) => ["sessionStorage", "localStorage"].filter((area) => write(area, key, value)).length > 0;
const recall = (key) => read("localStorage", key) ?? read("sessionStorage", key);

async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(root + path, request).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  if (!reply?.ok) throw new Error(answer?.error ?? "The server doesn’t answer. Check the Wi-Fi and try again.");
  return answer;
}

function onSubmit(form, work) {
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [button, problem] = ["button", "[role=alert]"].map((part) => form.querySelector(part));
    button.disabled = true;
    try {
      location.href = root + (await work(Object.fromEntries(new FormData(form))));
    } catch (error) {
      Object.assign(problem, { hidden: false, textContent: error.message });
    }
    button.disabled = false;
  });
}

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
onSubmit(find("open"), async ({ lesson }) => {
  const { code, key } = await post("api/rooms", { lesson });
  return `room/teach#${code}.${key}`;
});
if (find("open")) {
  try {
    find("known").hidden = !sessionStorage.getItem("oddice:teacher");
  } catch {}
}
if (find("join")) {
  const member = recall("oddice:member");
  find("known").hidden = !member || !member.startsWith(find("join").code.value);
}

if (find("devices")) {
  setInterval(async () => {
    const { devices } = await fetch(`${root}api/check`).then((reply) => reply.json()).catch(() => ({}));
    if (!devices) return;
    find("devices").textContent = `✓ It works: ${devices} ${devices === 1 ? "device has" : "devices have"} got through.`;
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
  socket.onerror = () => (find("device").textContent = "✗ Pages get through, but WebSockets are blocked. Tell your school’s IT.");
  socket.onmessage = async () => {
    await post("api/check", { device });
    find("device").textContent = "✓ This device can use oddice.";
  };
}
