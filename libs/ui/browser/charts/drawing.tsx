import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useFormat } from '../language/format.js';
import { Bars } from './bars.js';
import type { ChartProps } from './chart-props.js';
import classes from './chart.module.css';
import { Columns } from './columns.js';
import type { DrawBar } from './plot.js';
import { spansOf } from './scale.js';

const COLOURS = 6;

export default function Drawing({
  label,
  kind,
  categories,
  series,
  format,
  onSelect,
}: ChartProps): ReactNode {
  const { number } = useFormat();
  const { ref, width } = useElementSize<HTMLDivElement>();
  const write = format ?? number;
  const stacked = kind === 'stacked';
  const Plot = kind === 'bars' ? Bars : Columns;

  const bar: DrawBar = (span, box) => (
    <rect
      key={`${span.category} ${span.series}`}
      {...box}
      rx={2}
      className={classes.bar}
      data-series={span.series % COLOURS}
      data-clickable={onSelect && true}
      onClick={() => onSelect?.(span.category, span.series)}
    >
      <title>{`${categories[span.category]}, ${series[span.series]?.label}: ${write(span.value)}`}</title>
    </rect>
  );

  return (
    <div ref={ref} className={classes.chart} aria-busy={width === 0}>
      <ul className={classes.legend}>
        {series.map((each, index) => (
          <li key={index} data-series={index % COLOURS}>
            {each.label}
          </li>
        ))}
      </ul>
      {width > 0 && (
        <Plot
          label={label}
          width={width}
          categories={categories}
          spans={spansOf(series, stacked)}
          lanes={stacked ? 1 : series.length}
          write={write}
          bar={bar}
        />
      )}
    </div>
  );
}
