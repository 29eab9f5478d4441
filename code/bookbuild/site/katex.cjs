// Typesets formulas for katex.py: one line of JSON in, one line of JSON out.
const readline = require("node:readline");
const katex = require(process.argv[2]);

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { tex, displayMode } = JSON.parse(line);
  let reply;
  try {
    reply = { html: katex.renderToString(tex, { displayMode, strict: true }) };
  } catch (error) {
    reply = { error: error.message };
  }
  console.log(JSON.stringify(reply));
});
