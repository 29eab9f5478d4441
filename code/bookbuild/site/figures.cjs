// Draws SVG files as PNG for figures.py, which sends their list as JSON.
const fs = require("node:fs/promises");
const { json } = require("node:stream/consumers");
const sharp = require(process.argv[2]);

async function draw({ svg, png, width }) {
  // sharp draws an SVG afresh at the width asked for.
  const picture = await sharp(await fs.readFile(svg))
    .resize({ width })
    .flatten({ background: "white" })
    .withDensity(Number(process.argv[3]))
    .png()
    .toBuffer();
  // A killed build must not leave half a picture under its final name.
  await fs.writeFile(`${png}.part`, picture);
  await fs.rename(`${png}.part`, png);
}

json(process.stdin).then((jobs) => Promise.all(jobs.map(draw)));
