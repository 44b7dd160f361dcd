// The package for browsers and bundlers. The engine is inside it, so nothing has to be served.

import packed from "../generated/packed.js";
import { loadWhenNeeded } from "./engine.js";

export * from "./core.js";

loadWhenNeeded(() => {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
});
