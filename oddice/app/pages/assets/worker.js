// Starts Pyodide and runs the page's notebook in it.
const tell = (message) => postMessage(JSON.stringify(message));

function countDownloads(total) {
  const plainFetch = fetch;
  let bytes = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    const reader = response.clone().body.getReader();
    const count = ({ value }) => {
      if (!value) return;
      tell({ done: Math.min((bytes += value.length) / total, 0.9) });
      return reader.read().then(count);
    };
    reader.read().then(count).catch(() => {});
    return response;
  };
}

onmessage = async ({ data: { root, runtime, packages, bytes, cells } }) => {
  try {
    countDownloads(bytes);
    const { loadPyodide } = await import(`${root}${runtime}loader.js`);
    const pyodide = await loadPyodide({
      packages,
      lockFileURL: `${root}${runtime}pages-lock.json`,
      stdLibURL: `${root}${runtime}pages/python_stdlib.zip`,
      // The bytecode has no docstrings, and parts of NumPy look for them unless they are told so.
      env: { ODDICE_SITE: root, PYTHONOPTIMIZE: "2" },
      stdout: () => {},
    });
    const { OpenPage } = pyodide.pyimport("oddice.widgets.runtime.runner");
    const page = OpenPage(pyodide.toPy(cells), (text) => postMessage(text));
    onmessage = ({ data }) => page.from_browser(data);
  } catch (error) {
    console.error(error);
    tell({ failed: true });
  }
};
