// Asks the static site's service worker to keep this page, where the host allows one.
export const root = new URL(document.body.dataset.oddiceRoot, location.href).href;

const workers = navigator.serviceWorker;
workers?.register(`${root}sw.js`).catch(() => {});

export async function keep(files) {
  if (!workers) return;
  workers.onmessage = () => (document.body.dataset.kept = true);
  const { active } = await workers.ready;
  if (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
  const here = location.href.split(/[?#]/)[0];
  const copies = [here, root].map((page) => new URL(`index.${document.documentElement.lang}.html`, page).href);
  active.postMessage([here, ...copies, ...files]);
}

if (document.body.dataset.oddiceRoot === "./") keep([]);
