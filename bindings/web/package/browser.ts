// The entry point for browsers and bundlers. It embeds the engine, so no other file is served.

import packed from "../generated/packed.js";
import { loadWhenNeeded } from "./engine.js";

export * from "./core.js";

loadWhenNeeded(() => {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
});
