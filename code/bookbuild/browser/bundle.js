// Bundles the scripts and styles that run Python: node bundle.js FOLDER

const { buildSync } = require("esbuild");

buildSync({
  absWorkingDir: __dirname,
  entryPoints: [
    "exercises/editor.js",
    "exercises/exercises.css",
    "exercises/exercises.js",
    "exercises/progress.css",
    "exercises/progress.js",
    "playground/playground.css",
    "playground/playground.js",
    "python/worker.js",
  ],
  entryNames: "[name]",
  outdir: process.argv[2],
  bundle: true,
  format: "esm",
  minify: true,
});
