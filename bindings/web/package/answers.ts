// Puts a question to the engine, and reads its response.

import { Request, type Response } from "../generated/simstats_web.js";
import type { Document, Fact, Headlines } from "./documents.js";
import { call, camel, guarded, parsed, SimstatsError } from "./engine.js";
import type { Input, Simulation, Wording } from "./options.js";
import type { Finding, Findings, Report, ReportRow, Result } from "./results.js";

type Cells = Record<string, number | string | null>;

export function respond(
  command: string,
  asked: Wording,
  files: Record<string, readonly Input[]> = {},
): Response {
  const { range, ...options } = asked as Simulation;
  const names = Object.entries(files).map(([field, inputs]) => [field, inputs.map(nameOf)]);
  return guarded(() => {
    let request = new Request(call(command, { ...options, ...Object.fromEntries(names) }));
    for (const input of Object.values(files).flat()) request = request.input(bytesOf(input));
    if (range) request = request.range(BigInt(range[0]), BigInt(range[1]));
    return request.respond();
  });
}

function nameOf(input: Input, index: number): string {
  return typeof input === "object" && "name" in input ? input.name : `#${index + 1}`;
}

function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  return "content" in input ? bytesOf(input.content) : input;
}

export class Answer<Row> implements Result<Row> {
  readonly #response: Response;

  constructor(response: Response) {
    this.#response = response;
  }

  get text(): string {
    return this.render("table");
  }

  get csv(): string {
    return this.render("csv");
  }

  get rows(): Row[] {
    return parsed<{ rows: Row[] }>(this.data("records")).rows;
  }

  get documents(): Document[] {
    return parsed(this.data("documents"));
  }

  get notes(): string[] {
    return this.#response.notes();
  }

  free(): void {
    this.#response.free();
  }

  toString(): string {
    return this.text;
  }

  render(form: string): string {
    return guarded(() => this.#response.render(form));
  }

  data(part: string): string {
    const json = this.#response.data(part);
    if (json === undefined) throw new SimstatsError(`this result has no ${part}`);
    return json;
  }
}

export class ReportAnswer extends Answer<ReportRow> implements Report {
  /** A fact keeps the name that it was asked by. */
  override get rows(): ReportRow[] {
    const { columns, rows }: { columns: string[]; rows: Cells[] } = JSON.parse(
      this.data("records"),
    );
    const usual = columns.slice(0, columns.indexOf("format_version") + 1);
    const facts = columns.slice(usual.length);
    return rows.map((row) => ({
      ...Object.fromEntries(usual.map((name) => [camel(name), row[name]])),
      facts: Object.fromEntries(facts.map((name) => [name, row[name]])),
    })) as ReportRow[];
  }

  get html(): string {
    return this.render("html");
  }

  get headlines(): Headlines {
    return parsed(this.data("headlines"));
  }

  get facts(): Fact[] {
    return parsed(this.data("facts"));
  }

  row(metric: string, level: string | number = "all"): ReportRow {
    const rows = this.rows.filter((row) => row.metric === metric && row.level === String(level));
    if (rows.length === 1) return rows[0];
    throw new SimstatsError(`the report has ${rows.length} rows of ${metric} at level ${level}`);
  }
}

export class FindingsAnswer extends Answer<Finding> implements Findings {
  get hints(): Findings["hints"] {
    return JSON.parse(this.data("hints"));
  }
}
