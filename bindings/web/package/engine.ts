// The way to the WebAssembly engine, and back.

import init, { Complaint } from "../generated/simstats_web.js";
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

/** Starts the engine from simstats/engine.wasm. Only users of simstats/core need call it. */
export async function load(engine: BufferSource | Promise<Response>): Promise<void> {
  await init({ module_or_path: engine });
}

export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Complaint ? new SimstatsError(error.message, error.field) : error;
  }
}

/** A question, as the engine reads it. */
export function call(command: string, { labels, ...options }: Wording): string {
  const snake = (name: string): string => name.replace(/[A-Z]/g, (big) => `_${big.toLowerCase()}`);
  const fields = Object.fromEntries(Object.entries(options).map(([k, v]) => [snake(k), v]));
  // JSON would drop a bigint, and turn NaN into null, which stands for no value.
  const asText = (_: string, value: unknown): unknown =>
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))
      ? String(value)
      : value;
  return JSON.stringify({ command, fields, labels, camel_case: true }, asText);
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

/** The engine has no source of chance. */
export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
