// Builds the npm package in dist/, from package/ and the engine in generated/.

import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const engine = readFileSync("generated/simstats_web_bg.wasm", "base64");
writeFileSync("generated/packed.js", `export default "${engine}";\n`);
writeFileSync("generated/packed.d.ts", "declare const packed: string;\nexport default packed;\n");
execSync("tsc --project package", { stdio: "inherit" });
buildSync({
  entryPoints: ["dist/node.js"],
  outfile: "dist/node.cjs",
  bundle: true,
  platform: "node",
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename);' },
});
