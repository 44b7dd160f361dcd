// Draws the engine's figures: how one converges, and how small samples scatter.

import { svg } from "./dom";
import type { Figure } from "./messages";
import { language, say } from "./texts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 220, 44, 312, 10, 182];

type Scale = (value: number) => number;

function tick(value: number): string {
  return value.toLocaleString(language(), { notation: "compact", maximumSignificantDigits: 3 });
}

/** A frame whose vertical axis holds all of the figures' intervals. */
function frame(figures: Figure[], title: string, axis: string): [SVGElement, Scale] {
  const lowest = figures.reduce((low, figure) => Math.min(low, figure.low), Infinity);
  const highest = figures.reduce((high, figure) => Math.max(high, figure.high), lowest + 1e-6);
  const rough = (highest - lowest) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [from, to] = [Math.floor(lowest / step), Math.ceil(highest / step)];
  const y: Scale = (value) => BOTTOM - ((value / step - from) / (to - from)) * (BOTTOM - TOP);
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title });
  for (let index = from; index <= to; index++) {
    const at = y(index * step);
    const text = tick(index * step) + figures[0].sign;
    chart.append(
      svg("path", { d: `M${LEFT} ${at}H${RIGHT}`, class: "grid" }),
      svg("text", { x: LEFT - 5, y: at + 4, "text-anchor": "end" }, text),
    );
  }
  chart.append(
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, axis),
  );
  return [chart, y];
}

export function convergence(points: [number, Figure][], planned: number): SVGElement {
  const figures = points.map(([, figure]) => figure);
  const [chart, y] = frame(figures, say("convergence"), say("gamesAxis"));
  const [start, end] = [Math.log10(points[0][0]), Math.log10(planned)];
  const x: Scale = (games) =>
    LEFT + ((Math.log10(games) - start) / (end - start || 1)) * (RIGHT - LEFT);
  for (let power = Math.ceil(start); power <= end; power += Math.ceil((end - start + 1) / 6)) {
    const place = { x: x(10 ** power), y: BOTTOM + 15, "text-anchor": "middle" };
    chart.append(svg("text", place, tick(10 ** power)));
  }
  const trace = (part: "low" | "high" | "estimate"): string[] =>
    points.map(([games, figure]) => `${x(games)},${y(figure[part])}`);
  chart.append(
    svg("polygon", {
      points: [...trace("low"), ...trace("high").reverse()].join(" "),
      class: "band",
    }),
    svg("polyline", { points: trace("estimate").join(" "), class: "trace" }),
  );
  return chart;
}

export function misses(sample: Figure, whole: Figure): boolean {
  return whole.estimate < sample.low || sample.high < whole.estimate;
}

export function scatter(samples: Figure[], whole: Figure): SVGElement {
  const [chart, y] = frame([...samples, whole], say("samples"), say("samplesAxis"));
  chart.append(svg("path", { d: `M${LEFT} ${y(whole.estimate)}H${RIGHT}`, class: "truth" }));
  for (const [index, sample] of samples.entries()) {
    const x = LEFT + ((index + 0.5) / samples.length) * (RIGHT - LEFT);
    const mark = svg(
      "g",
      { class: misses(sample, whole) ? "sample miss" : "sample" },
      svg("title", {}, `${sample.text} (${sample.interval})`),
      svg("path", { d: `M${x} ${y(sample.low)}V${y(sample.high)}` }),
      svg("circle", { cx: x, cy: y(sample.estimate), r: 3 }),
    );
    chart.append(mark);
  }
  return chart;
}
