// Writes the page into the folder given as the argument: simstats.html, one file with its style,
// scripts, engine and licences, and site/, which adds what a browser needs to install the page.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** The npm packages that the page may bundle. Their licences are embedded in it. */
const BUNDLED = ["preact"];

/** @param {string} path @returns {string} */
function text(path) {
  return readFileSync(path, "utf8");
}

/** @param {string} entry @param {Record<string, string>} constants @returns {string} */
function bundled(entry, constants = {}) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const built = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["safari16.4", "chrome108", "firefox114"],
    define: Object.fromEntries(define),
  });
  for (const path of Object.keys(built.metafile.inputs)) {
    const name = path.split("node_modules/")[1]?.split("/")[0];
    if (name && !BUNDLED.includes(name)) throw new Error(`${name} is bundled without its licence`);
  }
  return built.outputFiles[0].text;
}

const folder = process.argv[2];
const engine = gzipSync(readFileSync("generated/simstats_web_bg.wasm"), { level: 9 });
const licences = [
  text("../../LICENSE"),
  text("../../THIRD-PARTY-NOTICES.txt"),
  ...BUNDLED.map((name) => `${name}\n\n${text(`node_modules/${name}/LICENSE`)}`),
];
const script = bundled("page/main.tsx", {
  PACKED_ENGINE: engine.toString("base64"),
  WORKER_SCRIPT: bundled("page/worker.ts"),
  LICENCES: licences.join("\n"),
});
const icon = `data:image/svg+xml,${encodeURIComponent(text("page/site/icon.svg"))}`;
const page = text("page/index.html")
  .replace("<!-- icon -->", () => `<link rel="icon" href="${icon}">`)
  .replace("<!-- style -->", () => `<style>${bundled("page/style/all.css")}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
writeFileSync(`${folder}/simstats.html`, page);

const hosted = page
  .replace("worker-src blob:; img-src data:", "worker-src blob: 'self'; img-src data: 'self'")
  .replace("default-src 'none';", "default-src 'none'; manifest-src 'self';")
  .replace("<!-- hosted -->", () => text("page/hosted.html"));
const version = createHash("sha256").update(hosted).digest("hex").slice(0, 16);
cpSync("page/site", `${folder}/site`, { recursive: true });
writeFileSync(`${folder}/site/index.html`, hosted);
writeFileSync(`${folder}/site/offline.js`, bundled("page/offline.ts", { VERSION: version }));
