// Keeps what has been fetched, so that a later visit downloads almost nothing and works offline.
// The build puts RUNTIME, TABLE, ASSETS, CATALOGUES and UNSEEN above this line.
const { scope } = registration;
const CACHE = `oddice ${scope}`;
const isLasting = (path) => /^(assets|languages|runtime|tables)\//.test(path);
const isLeftAlone = (path) => /^(explore|lite)\//.test(path);

async function fetched(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept && isLasting(url.slice(scope.length))) return kept;
  try {
    const answer = await fetch(url, kept && { cache: "no-cache", signal: AbortSignal.timeout?.(4000) });
    // Some hosts redirect to a name without .html, and a browser refuses such an answer from here.
    const response = answer.redirected ? new Response(answer.body, answer) : answer;
    if (response.ok) cache.put(url, response.clone()).catch(() => {});
    return response;
  } catch {
    // A page that was kept in another language is better than none.
    const inEnglish = await cache.match(url.replace(/index\.[\w-]+\.html$/, ""));
    return kept ?? inEnglish ?? unseen();
  }
}

function unseen() {
  const words = navigator.languages.map((tag) => UNSEEN[tag.toLowerCase()] ?? UNSEEN[tag.split("-")[0]]).find(Boolean);
  return new Response(words ?? UNSEEN.en, { status: 503 });
}

async function tidy() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    const path = request.url.slice(scope.length);
    const current = path.startsWith(RUNTIME) || path === TABLE || [...ASSETS, ...CATALOGUES].includes(path);
    if (!current) await cache.delete(request);
  }
  await Promise.all(["", ...ASSETS].map((path) => fetched(scope + path)));
  await clients.claim();
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(tidy()));
// A first visit loads before this worker is in charge, and then names what it used.
addEventListener("message", (event) =>
  event.waitUntil(Promise.all(event.data.map(fetched)).then(() => event.source.postMessage("kept"))),
);
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (!url.startsWith(scope) || isLeftAlone(url.slice(scope.length)) || event.request.method !== "GET") return;
  const isFolder = event.request.mode === "navigate" && !/(\/|\.\w+)$/.test(url);
  event.respondWith(isFolder ? Response.redirect(`${url}/${new URL(event.request.url).search}`) : fetched(url));
});
