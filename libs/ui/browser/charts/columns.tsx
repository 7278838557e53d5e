import type { ReactNode } from 'react';
import classes from './chart.module.css';
import { type PlotProps, widthOf } from './plot.js';
import { scaleOf, ticksFor } from './scale.js';

const HEIGHT = 240;
const TOP = 10;
const BOTTOM = HEIGHT - 26;
const GAP = 8;
const WIDEST_BAR = 48;

export function Columns({ label, width, categories, spans, lanes, write, bar }: PlotProps): ReactNode {
  const ticks = ticksFor(spans.map(({ end }) => end));
  const y = scaleOf(ticks, BOTTOM, TOP);
  const left = widthOf(ticks.map(write)) + GAP;
  const band = (width - left) / categories.length;
  const middle = (category: number): number => left + (category + 0.5) * band;
  const thickness = Math.min(WIDEST_BAR, (band * 0.72) / lanes);
  const labelWidth = widthOf(categories);
  const labelEvery = Math.ceil((labelWidth + GAP) / band);

  return (
    <svg role="img" aria-label={label} width={width} height={HEIGHT}>
      {ticks.map((tick) => (
        <g key={tick}>
          <line className={classes.rule} x1={left} x2={width} y1={y(tick)} y2={y(tick)} />
          <text x={left - GAP} y={y(tick)} textAnchor="end">
            {write(tick)}
          </text>
        </g>
      ))}
      {spans.map((span) =>
        bar(span, {
          x: middle(span.category) + ((span.series % lanes) - lanes / 2) * thickness,
          y: Math.min(y(span.start), y(span.end)),
          width: thickness,
          height: Math.abs(y(span.start) - y(span.end)),
        }),
      )}
      {categories.map(
        (category, index) =>
          index % labelEvery === 0 &&
          middle(index) + labelWidth / 2 <= width + GAP && (
            <text key={index} x={middle(index)} y={BOTTOM + 16} textAnchor="middle">
              {category}
            </text>
          ),
      )}
    </svg>
  );
}
