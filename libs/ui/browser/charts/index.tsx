import { lazy, type ReactNode } from 'react';
import { Boundary } from '../parts/boundary.js';
import type { ChartProps } from './chart-props.js';

const Drawing = lazy(() => import('./drawing.js'));

/**
 * A chart, whose code loads when one is first shown. It is a picture for the eye and the mouse, so put a table with
 * the same numbers beside it.
 */
export function Chart(props: ChartProps): ReactNode {
  return (
    <Boundary>
      <Drawing {...props} />
    </Boundary>
  );
}
