// The entry point simstats/core: the whole API, for callers who `load` the engine themselves.

export * from "./commands.js";
export type * from "./documents.js";
export { load, SimstatsError } from "./engine.js";
export type * from "./options.js";
export type * from "./results.js";
export * from "./state.js";
