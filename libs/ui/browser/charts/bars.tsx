import type { ReactNode } from 'react';
import classes from './chart.module.css';
import { CHARACTER, type PlotProps, widthOf } from './plot.js';
import { scaleOf } from './scale.js';

const THICKNESS = 18;
const GAP = 10;

/** Each bar has its value beside it, so there is no axis. */
export function Bars({ label, width, categories, spans, lanes, write, bar }: PlotProps): ReactNode {
  const band = lanes * THICKNESS + GAP;
  const left = Math.min(widthOf(categories), width * 0.35) + GAP;
  const right = width - widthOf(spans.map(({ value }) => write(value))) - GAP;
  const ends = [0, ...spans.map(({ end }) => end)].sort((a, b) => a - b);
  const x = scaleOf(ends.some(Boolean) ? ends : [0, 1], left, right);
  const room = Math.round((left - GAP) / CHARACTER);
  const height = categories.length * band;

  return (
    <svg role="img" aria-label={label} width={width} height={height}>
      <line className={classes.rule} x1={x(0)} x2={x(0)} y1={0} y2={height} />
      {categories.map((category, index) => (
        <text key={index} x={left - GAP} y={(index + 0.5) * band} textAnchor="end">
          {category.length > room ? `${category.slice(0, room - 1)}…` : category}
        </text>
      ))}
      {spans.map((span) => {
        const y = span.category * band + GAP / 2 + span.series * THICKNESS;
        const [start, end] = [x(Math.min(0, span.end)), x(Math.max(0, span.end))];
        return (
          <g key={`${span.category} ${span.series}`}>
            {bar(span, { x: start, y, width: end - start, height: THICKNESS - 2 })}
            <text x={end + 6} y={y + THICKNESS / 2 - 1}>
              {write(span.value)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
