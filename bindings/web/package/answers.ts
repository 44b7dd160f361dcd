// Sends a request to the engine, and wraps its response as a result.

import { EngineRequest, type EngineResponse } from "../generated/simstats_web.js";
import type { Document, Fact, Headlines } from "./documents.js";
import { camel, LruCache, parseJson, requestJson, SimstatsError, withEngine } from "./engine.js";
import type { CommonOptions, Input, Simulation } from "./options.js";
import type { Finding, Findings, Report, ReportRow, Result, Standing } from "./results.js";

type Records = { columns: string[]; rows: Record<string, number | string | null>[] };
type Files = Record<string, readonly Input[]>;

/** A response's output formats (`render`) and its JSON parts (`data`), by name. */
interface Content {
  notes: string[];
  render(form: string): string | undefined;
  data(part: string): string | undefined;
  free(): void;
}

const REPORTS = new LruCache<EngineResponse>(16);

/** Runs a command. Its notes also go to the console, unless `quiet` or `labels` is set. */
export function respond(command: string, given: CommonOptions, files: Files = {}): Content {
  const response = send(command, given, files);
  const notes = response.notes();
  if (!given.quiet && !given.labels) for (const note of notes) console.warn(note);
  const content = response.is_report() ? lazyContent(response, given) : copiedContent(response);
  return { ...content, notes };
}

function send(command: string, given: CommonOptions, files: Files): EngineResponse {
  const { range, ...options } = given as Simulation;
  const names = Object.entries(files).map(([field, inputs]) => [field, inputs.map(nameOf)]);
  const fields = { ...options, ...Object.fromEntries(names) };
  return withEngine(() => {
    let request = new EngineRequest(requestJson(command, fields));
    for (const input of Object.values(files).flat()) request = request.input(bytesOf(input));
    if (range) request = request.range(BigInt(range[0]), BigInt(range[1]));
    return request.respond();
  });
}

/** A report's content, rendered on demand. A report that left the cache is reread from its CSV. */
function lazyContent(response: EngineResponse, options: CommonOptions): Omit<Content, "notes"> {
  const { lang, labels, decimalComma } = options;
  const csv = response.render("csv");
  const given = { lang, labels, decimalComma, partial: true };
  const reread = (): EngineResponse => send("merge", given, { reports: [csv as string] });
  REPORTS.get(reread, response);
  return {
    render: (form) => (form === "csv" ? csv : REPORTS.get(reread).render(form)),
    data: (part) => REPORTS.get(reread).data(part),
    free: () => REPORTS.release(reread),
  };
}

/** A small response's content, copied out so that the response can be freed at once. */
function copiedContent(response: EngineResponse): Omit<Content, "notes"> {
  const forms = new Map(["table", "csv"].map((form) => [form, response.render(form)]));
  const names = ["records", "documents", "advice", "hints", "facts"];
  const parts = new Map(names.map((part) => [part, response.data(part)]));
  response.free();
  return { render: (form) => forms.get(form), data: (part) => parts.get(part), free: () => {} };
}

function nameOf(input: Input, index: number): string {
  return typeof input === "object" && "name" in input ? input.name : `#${index + 1}`;
}

function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  return "content" in input ? bytesOf(input.content) : input;
}

export class EngineResult<Row> implements Result<Row> {
  readonly #content: Content;

  constructor(content: Content) {
    this.#content = content;
  }

  get text(): string {
    return this.render("table");
  }

  get csv(): string {
    return this.render("csv");
  }

  get rows(): Row[] {
    return parseJson<{ rows: Row[] }>(this.data("records")).rows;
  }

  get documents(): Document[] {
    return parseJson(this.data("documents"));
  }

  get notes(): string[] {
    return this.#content.notes;
  }

  free(): void {
    this.#content.free();
  }

  toString(): string {
    return this.text;
  }

  render(form: string): string {
    const text = this.#content.render(form);
    if (text === undefined) throw new SimstatsError(`this result has no form '${form}'`);
    return text;
  }

  data(part: string): string {
    const json = this.#content.data(part);
    if (json === undefined) throw new SimstatsError(`this result has no ${part}`);
    return json;
  }
}

export class ReportResult extends EngineResult<ReportRow> implements Report {
  /** The rows, with column names in camel case. Facts keep the names that `by` gave them. */
  override get rows(): ReportRow[] {
    const { columns, rows }: Records = JSON.parse(this.data("records"));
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
    return parseJson(this.data("headlines"));
  }

  get ranking(): Standing[] {
    return parseJson(this.data("ranking"));
  }

  get facts(): Fact[] {
    return parseJson(this.data("facts"));
  }

  row(metric: string, level: string | number = "all"): ReportRow {
    const rows = this.rows.filter((row) => row.metric === metric && row.level === String(level));
    if (rows.length === 1) return rows[0];
    throw new SimstatsError(`the report has ${rows.length} rows of ${metric} at level ${level}`);
  }
}

export class FindingsResult extends EngineResult<Finding> implements Findings {
  get hints(): Findings["hints"] {
    return JSON.parse(this.data("hints"));
  }

  get simulators(): Findings["simulators"] {
    return JSON.parse(this.data("records")).further.simulators ?? [];
  }
}
