// Puts the page, its style, its scripts, the engine and the licences into the one file that is named.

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
    metafile: true,
    define,
  });
  const foreign = Object.keys(built.metafile.inputs).find((path) => path.includes("node_modules/"));
  if (foreign) throw new Error(`${foreign} is bundled, but the notices cover only crates`);
  return built.outputFiles[0].text;
}

const engine = gzipSync(readFileSync("generated/simstats_web_bg.wasm"), { level: 9 });
const script = bundled("page/main.ts", {
  PACKED_ENGINE: JSON.stringify(engine.toString("base64")),
  WORKER_SCRIPT: JSON.stringify(bundled("page/worker.ts")),
});
const licences = ["LICENSE", "THIRD-PARTY-NOTICES.txt"]
  .map((name) => readFileSync(`../../${name}`, "utf8"))
  .join("\n")
  .replaceAll("&", "&amp;")
  .replaceAll("<", "&lt;");
const page = readFileSync("page/index.html", "utf8")
  .replace("<!-- style -->", () => `<style>${bundled("page/style.css")}</style>`)
  .replace("<!-- licences -->", () => licences)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
writeFileSync(process.argv[2], page);
