// The way to the WebAssembly engine, and back.

import init, { Complaint, initSync } from "../generated/simstats_web.js";
import type { Wording } from "./options.js";

/** A question that has no answer. Its message is one sentence. */
export class SimstatsError extends Error {
  override name = "SimstatsError";
  /** The option that is to blame, as its flag is spelled: "hand-size". */
  readonly field?: string;

  constructor(message: string, field?: string) {
    super(message);
    this.field = field;
  }
}

let isLoaded = false;
let ownBytes: (() => Uint8Array) | undefined;

/** Starts the engine from simstats/engine.wasm: its bytes, or what `fetch` gives for it. Only users
 * of simstats/core need call it. */
export async function load(engine: ArrayBuffer | ArrayBufferView | object): Promise<void> {
  await init({ module_or_path: engine as BufferSource });
  isLoaded = true;
}

/** Has the first call start the engine. A top-level await would break `require` and many bundlers,
 * and lose a worker's first message. */
export function loadWhenNeeded(bytes: () => Uint8Array): void {
  ownBytes = bytes;
}

export function guarded<T>(work: () => T): T {
  if (!isLoaded) {
    if (!ownBytes) throw new SimstatsError("simstats/core needs `await load(engine)` first");
    initSync({ module: ownBytes() as BufferSource });
    isLoaded = true;
  }
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Complaint)) throw error;
    const { message, field } = error;
    error.free();
    throw new SimstatsError(message, field);
  }
}

/** A question, as the engine reads it. */
export function call(command: string, { labels, quiet: _, ...options }: Wording): string {
  const parted = (name: string, mark: string): string =>
    name.replace(/[A-Z]/g, (big) => mark + big.toLowerCase());
  const fields = Object.entries(options).map(([name, value]) => {
    const refuse = (cause: string): never => {
      throw new SimstatsError(`invalid value for '${name}': ${cause}`, parted(name, "-"));
    };
    return [parted(name, "_"), plain(value, refuse)];
  });
  return JSON.stringify({ command, fields: Object.fromEntries(fields), labels, camel_case: true });
}

/** JSON would drop a function or a bigint, and turn NaN into null, which stands for no value. */
function plain(value: unknown, refuse: (cause: string) => never): unknown {
  switch (typeof value) {
    case "function":
    case "symbol":
      return refuse(`give text, not a ${typeof value}`);
    case "bigint":
      return String(value);
    case "number":
      if (!Number.isFinite(value)) return String(value);
      if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
      return refuse("a number this large has lost digits; give a bigint or text");
    case "object":
      if (value === null || !(Symbol.iterator in value)) return value;
      return Array.from(value as Iterable<unknown>, (item) => plain(item, refuse));
    default:
      return value;
  }
}

export function camel(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** The engine's JSON, with its names in camel case. */
export function parsed<T>(json: string): T {
  return JSON.parse(json, (_, value: unknown) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [camel(name), item]));
  });
}

/** The seed that is given, or else a fresh one, since the engine has no source of chance. */
export function seedOr<T>(given: T | null | undefined): T | number {
  return isGiven(given) ? given : crypto.getRandomValues(new Uint32Array(1))[0];
}

/** The engine takes null and false for no value. */
export function isGiven<T>(value: T | null | undefined): value is T {
  return value !== undefined && value !== null && value !== false;
}
