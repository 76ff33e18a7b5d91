// Starts Pyodide from files that are named .js, for the pages and for JupyterLite.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as load } from "./pyodide.js";

export const loadPyodide = (options) =>
  load({ indexURL: new URL(".", import.meta.url).href, createPyodideModule, ...options });
