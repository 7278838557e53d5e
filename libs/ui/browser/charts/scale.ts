import type { ChartProps } from './chart-props.js';

const TICKS = 4;

/** One bar, from `start` to `end` on the axis of values. */
export interface Span {
  category: number;
  series: number;
  value: number;
  start: number;
  end: number;
}

/** Stacked bars grow away from zero, upwards and downwards apart. */
export function spansOf(series: ChartProps['series'], stacked: boolean): Span[] {
  const reached = new Map<string, number>();
  return series.flatMap(({ values }, index) =>
    values.flatMap((value, category) => {
      if (value === null) return [];
      const side = `${category}${value < 0 ? '-' : '+'}`;
      const start = stacked ? (reached.get(side) ?? 0) : 0;
      reached.set(side, start + value);
      return [{ category, series: index, value, start, end: start + value }];
    }),
  );
}

/** Round numbers that take in zero and all the values. Whole values get whole ticks. */
export function ticksFor(values: readonly number[]): number[] {
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = values.reduce((a, b) => Math.max(a, b), 0);
  if (low === high) return [0, 1];
  const rough = Math.max((high - low) / TICKS, values.every(Number.isInteger) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

/** Maps the range of the ticks to a range of pixels. */
export function scaleOf(ticks: readonly number[], from: number, to: number): (value: number) => number {
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}
