// What the pages about seats share. A browser may forbid its storage, even to look at.
export function recallHere(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keepHere(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

// What the server replied, whether or not it agreed. Null if no reply came.
export async function ask(address, { body, secret = "" }) {
  const headers = { "Content-Type": "application/json", "Oddice-Language": document.documentElement.lang, Authorization: `Bearer ${secret}` };
  if (!secret) delete headers.Authorization;
  const reply = await fetch(address, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) }).catch(() => null);
  return (await reply?.json().catch(() => null)) ?? null;
}
