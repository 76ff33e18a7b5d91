// Joining and opening a room, and the connection check.
const root = new URL(document.body.dataset.oddiceRoot, location.href).href;
const find = (id) => document.getElementById(id);
const random = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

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
  const joined = await post(`api/rooms/${typed}/students`, { nickname, token });
  for (const storage of [sessionStorage, localStorage]) {
    storage.setItem("oddice:member", JSON.stringify(`${joined.code}.${token}`));
  }
  // Straight to the lesson, as every page on the way would use up a warm kernel.
  return /^[1-8]$/.test(joined.lesson) ? `lessons/${joined.lesson}` : "room/student";
});
onSubmit(find("open"), async ({ lesson }) => {
  const { code, key } = await post("api/rooms", { lesson });
  return `room/teach#${code}.${key}`;
});
if (find("open")) find("known").hidden = !sessionStorage.getItem("oddice:teacher");
if (find("join")) {
  const member = JSON.parse(localStorage.getItem("oddice:member"));
  find("known").hidden = !member || !member.startsWith(find("join").code.value);
}

if (find("devices")) {
  setInterval(async () => {
    const { devices } = await (await fetch(`${root}api/check`)).json();
    if (!devices) return;
    find("devices").textContent = `✓ It works: ${devices} ${devices === 1 ? "device has" : "devices have"} got through.`;
    find("devices").classList.add("od-right");
  }, 1000);
}
if (find("device")) {
  const socket = new WebSocket(`${root.replace("http", "ws")}api/check/echo`);
  socket.onopen = () => socket.send("hello");
  socket.onerror = () => (find("device").textContent = "✗ Pages get through, but WebSockets are blocked. Tell your school’s IT.");
  socket.onmessage = async () => {
    await post("api/check", { device: token });
    find("device").textContent = "✓ This device can use oddice.";
  };
}
