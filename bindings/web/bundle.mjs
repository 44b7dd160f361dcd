// Puts the page, its style, its scripts and the engine into the one file that is named.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @param {string} entry @param {Record<string, string>} define @returns {string} */
function bundled(entry, define = {}) {
  const built = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    define,
  });
  return built.outputFiles[0].text;
}

const engine = gzipSync(readFileSync("generated/simstats_web_bg.wasm"), { level: 9 });
const script = bundled("page/main.ts", {
  PACKED_ENGINE: JSON.stringify(engine.toString("base64")),
  WORKER_SCRIPT: JSON.stringify(bundled("page/worker.ts")),
});
const page = readFileSync("page/index.html", "utf8")
  .replace("<!-- style -->", () => `<style>${bundled("page/style.css")}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
writeFileSync(process.argv[2], page);
