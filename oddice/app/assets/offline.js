// Asks the static site's service worker to keep this page, where the host allows one.
export const root = new URL(document.body.dataset.oddiceRoot, location.href).href;

const workers = navigator.serviceWorker;
workers?.register(`${root}sw.js`).catch(() => {});

export async function keep(files) {
  if (!workers) return;
  workers.onmessage = () => (document.body.dataset.kept = true);
  const { active } = await workers.ready;
  if (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
  active.postMessage([location.href.split(/[?#]/)[0], ...files]);
}
