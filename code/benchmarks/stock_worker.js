// The peer: Pyodide and the wheels, loaded as Pyodide's documentation shows.

import { answerCalls } from "../bookbuild/browser/python/calls.js";

answerCalls(async (files) => {
  const folder = `${location.origin}/stock/`;
  const wheels = await new Response(files["wheels.json"]).json();
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  // Named here, the wheels download while Python starts.
  return loadPyodide({ packages: wheels.map((name) => folder + name) });
});
