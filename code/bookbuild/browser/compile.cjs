// Runs compiling.py in Pyodide: node compile.cjs FOLDER

const { readFileSync } = require("node:fs");
const { loadPyodide } = require("pyodide");

loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/archives", process.argv[2]);
  pyodide.runPython(readFileSync(`${__dirname}/compiling.py`, "utf8"));
});
