// JupyterLite unregisters every service worker on the host, ours too. So it is shown only its own.
if (navigator.serviceWorker) {
  const workers = navigator.serviceWorker;
  const lite = new URL(".", document.currentScript.src).href;
  const all = workers.getRegistrations.bind(workers);
  workers.getRegistrations = async () => (await all()).filter(({ scope }) => scope.startsWith(lite));
  workers.getRegistration = async () => (await workers.getRegistrations())[0];
}
