// What the scripts of plain pages share: finding their parts, and sending a form.
export const root = new URL(document.body.dataset.oddiceRoot, location.href).href;
export const find = (id) => document.getElementById(id);
export const random = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// `causes` has words for statuses that come with none, as a proxy's do.
export async function send(path, type, body, causes = {}) {
  const headers = { "Content-Type": type, "Oddice-Language": document.documentElement.lang };
  const reply = await fetch(root + path, { method: "POST", headers, body }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  if (reply?.ok) return answer;
  throw new Error(answer?.error ?? causes[reply?.status] ?? document.body.dataset.unanswered);
}

export const post = (path, body) => send(path, "application/json", JSON.stringify(body));

export function onSubmit(form, work) {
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
