// The entry point for Node.js, which reads the engine from its file.

import { readFileSync } from "node:fs";
import { loadWhenNeeded } from "./engine.js";

export * from "./core.js";

loadWhenNeeded(() => readFileSync(new URL("../generated/simstats_web_bg.wasm", import.meta.url)));
