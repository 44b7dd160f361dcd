// Components that draw the engine's documents: sentences, tables and charts.

import type { ComponentChildren } from "preact";
import type { Block, Chart, Table, Value } from "simstats/core";
import { current } from "../store";

type Bar = { label: string; value: Value };

/** The fewest columns of a histogram. Fewer read better as bars, each with its figure beside it. */
const MIN_COLUMNS = 13;

function highest(values: Value[]): number {
  return values.reduce((most, value) => Math.max(most, value.high), 1e-9);
}

function Bars({ bars }: { bars: Bar[] }) {
  const longest = highest(bars.map((bar) => bar.value));
  const sign = bars[0]?.value.sign ?? "";
  // Rates are drawn out of 100%, unless that would make every bar short. Then the axis ends at a
  // round number.
  const power = 10 ** Math.floor(Math.log10(longest));
  const most = sign === "%" && longest > 30 ? 100 : Math.ceil(longest / power) * power;
  const tick = (value: number): string => value.toLocaleString(current().language) + sign;
  const share = (length: number): string => `${(100 * length) / most}%`;
  return (
    <div class="bars">
      {bars.map(({ label, value }) => (
        <div key={label} class={value.rough ? "rough" : undefined} title={value.interval}>
          <span>{label}</span>
          <span class="track">
            <i style={{ width: share(value.estimate) }} />
            <b style={{ left: share(value.low), width: share(value.high - value.low) }} />
          </span>
          <span class="number">{value.text}</span>
        </div>
      ))}
      <span class="axis" aria-hidden="true">
        {[0, most / 2, most].map((value) => (
          <small key={value}>{tick(value)}</small>
        ))}
      </span>
    </div>
  );
}

function Histogram({ bars, axis }: { bars: Bar[]; axis: string }) {
  const most = highest(bars.map((bar) => bar.value));
  const peak = bars.reduce((top, bar) => (bar.value.estimate > top.value.estimate ? bar : top));
  const width = 300 / bars.length;
  const y = (value: number): number => 118 - (100 * value) / most;
  const described = bars.map((bar) => `${bar.label}: ${bar.value.text}`).join("; ");
  return (
    <svg class="plot" viewBox="0 0 340 152" role="img" aria-label={described}>
      <rect class="paper" width="340" height="152" rx="6" />
      {bars.map((bar, index) => {
        const { estimate, low, high, text } = bar.value;
        const x = 20 + width * (index + 0.5);
        return (
          <g key={bar.label}>
            <title>{`${bar.label}: ${text}`}</title>
            <path class="column" d={`M${x} 118V${y(estimate)}`} stroke-width={0.85 * width} />
            <path class="mark" d={`M${x} ${y(low) + 0.4}V${y(high) - 0.4}`} />
            {index % Math.ceil(bars.length / 10) === 0 && (
              <text x={x} y="131">
                {bar.label}
              </text>
            )}
            {bar === peak && (
              <text x={x} y={y(high) - 4}>
                {text}
              </text>
            )}
          </g>
        );
      })}
      <text x="170" y="146">
        {axis}
      </text>
    </svg>
  );
}

/** A table that scrolls sideways if the screen is too narrow for it. */
function ScrollingTable({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="scrolls" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

/** The style of a heat map's cell, for a `heat` from 0 to 1. */
export function shaded(heat: number) {
  return { background: `rgb(40 150 210 / ${0.4 * heat})` };
}

/** Several series, as a table that is darker where its figures are higher. */
function HeatMap({ chart }: { chart: Chart }) {
  const cells = chart.series.flatMap(({ values }) => values);
  const estimates = cells.flatMap((value) => (value && !value.rough ? [value.estimate] : []));
  const lowest = Math.min(...estimates);
  const span = Math.max(...estimates) - lowest || 1;
  const style = (value: Value | null) =>
    shaded(value && !value.rough ? (value.estimate - lowest) / span : 0);
  return (
    <ScrollingTable>
      <caption>{chart.axes[1]}</caption>
      <tr>
        <th>{chart.axes[0]}</th>
        {chart.series.map(({ name }) => (
          <th key={name} class="number">
            {name}
          </th>
        ))}
      </tr>
      {chart.categories.map((category, row) => (
        <tr key={category}>
          <th>{category}</th>
          {chart.series.map(({ name, values }) => (
            <td key={name} class="number" title={values[row]?.interval} style={style(values[row])}>
              {values[row]?.text}
            </td>
          ))}
        </tr>
      ))}
    </ScrollingTable>
  );
}

function ChartFigure({ chart }: { chart: Chart }) {
  const bars = chart.series[0].values.flatMap((value, index) =>
    value ? [{ label: chart.categories[index], value }] : [],
  );
  let drawing = <Bars bars={bars} />;
  if (chart.series.length > 1) drawing = <HeatMap chart={chart} />;
  else if (chart.shape !== "bars" && bars.length >= MIN_COLUMNS) {
    drawing = <Histogram bars={bars} axis={chart.axes[0]} />;
  }
  return (
    <figure>
      <figcaption>
        {chart.title}
        {drawing.type === Bars && <small>{chart.axes[0]}</small>}
      </figcaption>
      {drawing}
    </figure>
  );
}

export function DataTable({ table }: { table: Table }) {
  const { header, rows, numeric } = table;
  const kind = (column: number): string | undefined => (numeric[column] ? "number" : undefined);
  return (
    <ScrollingTable>
      {header.length > 0 && (
        <thead>
          <tr>{header.map((title, at) => (title ? <th class={kind(at)}>{title}</th> : <td />))}</tr>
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
    </ScrollingTable>
  );
}

export function Figure({ title, value }: { title: string; value: Value }) {
  return (
    <>
      <span>{title}</span>
      <strong>{value.text}</strong>
      <small>{value.interval}</small>
    </>
  );
}

function renderBlock(block: Block) {
  switch (block.kind) {
    case "gap":
      return null;
    case "table":
      return <DataTable table={block} />;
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

export function Blocks({ blocks }: { blocks: Block[] }) {
  return <div class="told">{blocks.map(renderBlock)}</div>;
}
