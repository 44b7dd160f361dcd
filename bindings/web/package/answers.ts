// Puts a question to the engine, and reads its response.

import { Question, type Reply } from "../generated/simstats_web.js";
import type { Document, Fact, Headlines } from "./documents.js";
import { call, camel, guarded, parsed, SimstatsError } from "./engine.js";
import type { Input, Simulation, Wording } from "./options.js";
import { Pool } from "./pool.js";
import type { Finding, Findings, Report, ReportRow, Result, Standing } from "./results.js";

type Cells = Record<string, number | string | null>;
type Files = Record<string, readonly Input[]>;

/** The forms and the parts of a result, by their names. */
interface Content {
  notes: string[];
  render(form: string): string | undefined;
  data(part: string): string | undefined;
  free(): void;
}

const REPORTS = new Pool<Reply>(16);

/** Notes are warnings too, unless the caller is `quiet`, or has a form that shows them. */
export function respond(command: string, asked: Wording, files: Files = {}): Content {
  const reply = replyTo(command, asked, files);
  const notes = reply.notes();
  if (!asked.quiet && !asked.labels) for (const note of notes) console.warn(note);
  return { notes, ...(reply.is_report() ? ofReport(reply, asked) : copied(reply)) };
}

function replyTo(command: string, asked: Wording, files: Files): Reply {
  const { range, ...options } = asked as Simulation;
  const names = Object.entries(files).map(([field, inputs]) => [field, inputs.map(nameOf)]);
  return guarded(() => {
    let question = new Question(call(command, { ...options, ...Object.fromEntries(names) }));
    for (const input of Object.values(files).flat()) question = question.input(bytesOf(input));
    if (range) question = question.range(BigInt(range[0]), BigInt(range[1]));
    return question.respond();
  });
}

/** A report's many forms are made when they are read, from its CSV if the engine has let it go. */
function ofReport(reply: Reply, { lang, labels, decimalComma }: Wording): Omit<Content, "notes"> {
  const csv = reply.render("csv");
  const asked = { lang, labels, decimalComma, partial: true };
  const reread = (): Reply => replyTo("merge", asked, { reports: [csv as string] });
  REPORTS.get(reread, reply);
  return {
    render: (form) => (form === "csv" ? csv : REPORTS.get(reread).render(form)),
    data: (part) => REPORTS.get(reread).data(part),
    free: () => REPORTS.release(reread),
  };
}

function copied(reply: Reply): Omit<Content, "notes"> {
  const forms = new Map(["table", "csv"].map((form) => [form, reply.render(form)]));
  const names = ["records", "documents", "advice", "hints", "facts"];
  const parts = new Map(names.map((part) => [part, reply.data(part)]));
  reply.free();
  return { render: (form) => forms.get(form), data: (part) => parts.get(part), free: () => {} };
}

function nameOf(input: Input, index: number): string {
  return typeof input === "object" && "name" in input ? input.name : `#${index + 1}`;
}

function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  return "content" in input ? bytesOf(input.content) : input;
}

export class Answer<Row> implements Result<Row> {
  readonly #response: Content;

  constructor(response: Content) {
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
    return this.#response.notes;
  }

  free(): void {
    this.#response.free();
  }

  toString(): string {
    return this.text;
  }

  render(form: string): string {
    const text = this.#response.render(form);
    if (text === undefined) throw new SimstatsError(`this result has no form '${form}'`);
    return text;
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

  get ranking(): Standing[] {
    return parsed(this.data("ranking"));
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
