// What the pages about seats share. A browser may forbid its storage, even to look at.
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const recall = (key) => read("localStorage", key);
export const keep = (key, value) => write("localStorage", key, value);
export const recallHere = (key) => read("sessionStorage", key);
export const keepHere = (key, value) => write("sessionStorage", key, value);

// What the server replied, whether or not it agreed, with its `status`. Null if no reply came.
export async function ask(address, { body, secret = "", ...options }) {
  const headers = { "Content-Type": "application/json", "Oddice-Language": document.documentElement.lang, Authorization: `Bearer ${secret}` };
  if (!secret) delete headers.Authorization;
  const reply = await fetch(address, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), ...options }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  return answer ? { ...answer, status: reply.status } : null;
}
