// Bundles the search engine: node bundle.cjs ESBUILD OUTPUT

require(process.argv[2]).buildSync({
  absWorkingDir: __dirname,
  entryPoints: ["engine.js"],
  outfile: process.argv[3],
  globalName: "bookEngine",
  bundle: true,
  minify: true,
});
