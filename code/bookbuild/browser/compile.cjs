// Runs compiling.py in Pyodide: node compile.cjs FOLDER

const { readFileSync } = require("node:fs");
const { loadPyodide } = require("pyodide");

// Column numbers only serve to underline source that no page shows.
loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }).then((pyodide) => {
  pyodide.mountNodeFS("/archives", process.argv[2]);
  pyodide.runPython(readFileSync(`${__dirname}/compiling.py`, "utf8"));
});
