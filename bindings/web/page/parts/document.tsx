// Draws what the engine tells: sentences, tables and charts.

import type { JSX } from "preact";
import type { Block, Table, Value } from "simstats/core";
import { Bars, ChartFigure } from "./charts";

export function TableOf({ table }: { table: Table }): JSX.Element {
  const { header, rows, numeric } = table;
  const kind = (column: number): string | undefined => (numeric[column] ? "number" : undefined);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="scrolls" tabIndex={0}>
      <table>
        {header.length > 0 && (
          <thead>
            <tr>
              {header.map((title, at) => (title ? <th class={kind(at)}>{title}</th> : <td />))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.length === 1 ? (
                <th colSpan={numeric.length}>{cells[0]}</th>
              ) : (
                cells.map((cell, at) => <td class={kind(at)}>{cell}</td>)
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Figure({ title, value }: { title: string; value: Value }): JSX.Element {
  return (
    <>
      <span>{title}</span>
      <strong>{value.text}</strong>
      <small>{value.interval}</small>
    </>
  );
}

function drawn(block: Block): JSX.Element | null {
  switch (block.kind) {
    case "gap":
      return null;
    case "table":
      return <TableOf table={block} />;
    case "title":
    case "heading":
      return <h3>{block.text}</h3>;
    case "command":
      return <code>{block.text}</code>;
    case "headlines":
      return (
        <div class="figures">
          {block.bars.map(({ label, value }) => (
            <div key={label}>
              <Figure title={label} value={value} />
            </div>
          ))}
        </div>
      );
    case "bars":
      return <Bars bars={block.bars} />;
    case "charts":
      return (
        <div class="charts">
          {block.charts.map((chart) => (
            <ChartFigure key={chart.id} chart={chart} />
          ))}
        </div>
      );
    default:
      return <p class={block.kind}>{block.text}</p>;
  }
}

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  return <div class="told">{blocks.map(drawn)}</div>;
}
