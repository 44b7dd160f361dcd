// The package under Node.js, with its engine loaded.

import { readFile } from "node:fs/promises";
import { load } from "./core.js";

export * from "./core.js";

await load(await readFile(new URL("../generated/simstats_web_bg.wasm", import.meta.url)));
