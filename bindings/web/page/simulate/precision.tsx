// Two charts of an estimate's precision: its convergence as the games were played, and the
// intervals of small samples around it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Headlines, Value } from "simstats/core";
import { useAsync, useEngine } from "../engine";
import { current } from "../store";
import { say } from "../texts";
import type { Run } from "./run";

const LEFT = 48;
const RIGHT = 320;
const TOP = 10;
const BOTTOM = 162;
/** The share of the run at which the chart starts. Earlier intervals would flatten the rest. */
const CHARTED_SHARE = 1 / 300;
const SAMPLES = 20;
const SAMPLE_SIZE = 100;
/** The fewest games for which samples are offered. A smaller run is too imprecise to judge them. */
const MIN_GAMES = 20_000;

type Scale = (value: number) => number;

function tick(value: number): string {
  return value.toLocaleString(current().language, {
    notation: "compact",
    maximumSignificantDigits: 4,
  });
}

interface FrameProps {
  values: Value[];
  title: string;
  axis: string;
  children(y: Scale): ComponentChildren;
}

/** A chart's axes. The vertical one has round ticks, and spans the intervals of all `values`. */
function Frame({ values, title, axis, children }: FrameProps) {
  const lowest = values.reduce((low, value) => Math.min(low, value.low), Infinity);
  const highest = values.reduce((high, value) => Math.max(high, value.high), lowest + 1e-6);
  const rough = (highest - lowest) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const from = Math.floor(lowest / step);
  const steps = Math.ceil(highest / step) - from;
  const y: Scale = (value) => BOTTOM - ((value / step - from) / steps) * (BOTTOM - TOP);
  const ticks = Array.from({ length: steps + 1 }, (_, index) => (from + index) * step);
  return (
    <svg class="plot" viewBox="0 0 340 198" role="img" aria-label={title}>
      {ticks.map((value) => (
        <g key={value}>
          <path class="rule" d={`M${LEFT} ${y(value)}H${RIGHT}`} />
          <text class="tick" x={LEFT - 5} y={y(value) + 4}>
            {tick(value) + values[0].sign}
          </text>
        </g>
      ))}
      <text x={(LEFT + RIGHT) / 2} y="194">
        {axis}
      </text>
      {children(y)}
    </svg>
  );
}

interface FigureProps {
  run: Run;
  /** The index of the headline figure that is charted. */
  chosen: number;
}

/** The estimate and its interval against the number of games, on a logarithmic axis. */
function Convergence({ run, chosen }: FigureProps) {
  const points = run.history.flatMap(({ games, figures }) =>
    games && figures[chosen] && games >= run.played * CHARTED_SHARE
      ? [{ games, ...figures[chosen] }]
      : [],
  );
  if (points.length < 2) return null;
  const start = Math.log10(points[0].games);
  const end = Math.log10(run.played);
  const x: Scale = (games) => LEFT + ((Math.log10(games) - start) / (end - start)) * (RIGHT - LEFT);
  const powers = [0, 1, 2].map((more) => Math.ceil(start) + more).filter((power) => power <= end);
  const trace = (y: Scale, part: "low" | "high" | "estimate"): string[] =>
    points.map((point) => `${x(point.games)},${y(point[part])}`);
  return (
    <figure id="convergence">
      <Frame values={points} title={say("convergence")} axis={say("progress")}>
        {(y) => (
          <>
            {powers.map((power) => (
              <text key={power} x={x(10 ** power)} y={BOTTOM + 15}>
                {tick(10 ** power)}
              </text>
            ))}
            <polygon
              class="band"
              points={[...trace(y, "low"), ...trace(y, "high").reverse()].join(" ")}
            />
            <polyline class="trace" points={trace(y, "estimate").join(" ")} />
          </>
        )}
      </Frame>
      <p class="note">{say("convergence")}</p>
    </figure>
  );
}

/** The intervals of small samples, marked where they miss the whole run's estimate. */
function Samples({ run, chosen, whole }: FigureProps & { whole: Value }) {
  const engine = useEngine();
  const [isWanted, setWanted] = useState(false);
  const result = useAsync(
    isWanted,
    async () => {
      const samples: Headlines[] = [];
      for (let first = 1; first < SAMPLES * SAMPLE_SIZE; first += SAMPLE_SIZE) {
        samples.push(await engine.run("sample", run.question, [first, first + SAMPLE_SIZE - 1]));
      }
      return samples;
    },
    engine,
  );
  if (!result.value) {
    return (
      <button type="button" id="show-samples" onClick={() => setWanted(!isWanted)}>
        {result.isWorking ? `${say("working")} ${say("stop")}` : say("showSamples")}
      </button>
    );
  }
  const samples = result.value.flatMap(({ figures }) => figures[chosen] ?? []);
  const misses = (sample: Value): boolean =>
    whole.estimate < sample.low || sample.high < whole.estimate;
  return (
    <figure id="samples">
      <figcaption>
        {say("missed", { missed: samples.filter(misses).length, all: samples.length })}
      </figcaption>
      <Frame values={[...samples, whole]} title={say("samples")} axis={say("samplesAxis")}>
        {(y) => (
          <>
            <path class="truth" d={`M${LEFT} ${y(whole.estimate)}H${RIGHT}`} />
            {samples.map((sample, index) => {
              const x = LEFT + ((index + 0.5) / samples.length) * (RIGHT - LEFT);
              return (
                <g key={x} class={misses(sample) ? "sample miss" : "sample"}>
                  <path d={`M${x} ${y(sample.low)}V${y(sample.high)}`} />
                  <circle cx={x} cy={y(sample.estimate)} r="3" />
                </g>
              );
            })}
          </>
        )}
      </Frame>
      <p class="note">{say("samples")}</p>
    </figure>
  );
}

export function Precision({ run, chosen, headlines }: FigureProps & { headlines: Headlines }) {
  const whole = headlines.figures[chosen];
  if (!whole) return null;
  return (
    <>
      <h3>
        {say("howSure")} <small>{`${whole.title}, ${headlines.precision}`}</small>
      </h3>
      <div class="charts">
        <Convergence run={run} chosen={chosen} />
        {!run.isPlaying && run.played >= MIN_GAMES && (
          <Samples run={run} chosen={chosen} whole={whole} />
        )}
      </div>
    </>
  );
}
