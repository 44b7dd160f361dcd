// The package in a browser, with its engine fetched from beside it.

import { load } from "./core.js";

export * from "./core.js";

await load(fetch(new URL("../generated/simstats_web_bg.wasm", import.meta.url)));
