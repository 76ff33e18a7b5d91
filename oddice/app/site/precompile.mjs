// Run by Node in the runtime's folder. Adds bytecode for the modules that pages import, which a
// browser would otherwise compile on every visit. Only Pyodide itself can write its own bytecode.
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";

const here = process.cwd();
const { loadPyodide } = await import(pathToFileURL(`${here}/pyodide.mjs`));
const pyodide = await loadPyodide();
const wheels = readdirSync(here).filter((name) => /^(lazy_loader|mistune|numpy|oddice)-/.test(name));
await pyodide.loadPackage(wheels.map((name) => `${here}/${name}`));
pyodide.mountNodeFS("/runtime", here);
pyodide.pyimport("oddice.app.site.bytecode").add_to("/runtime");
