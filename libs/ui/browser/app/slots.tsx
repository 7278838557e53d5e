import type { ReactNode } from 'react';
import { type Feature, type Slot, useFeatures } from './feature.js';
import { useMeta } from './meta.js';
import { Boundary } from '../parts/boundary.js';

/** What the features add at one place, as far as it belongs on this page. */
export function useSlots<Props, Entry extends Pick<Slot<Props>, 'when'>>(
  of: (feature: Feature) => Entry[] | undefined,
  props: Props,
): Entry[] {
  const meta = useMeta();
  return useFeatures()
    .flatMap((feature) => of(feature) ?? [])
    .filter(({ when }) => when?.({ ...props, meta }) ?? true);
}

interface SlotsProps<Props> {
  of: (feature: Feature) => Slot<Props>[] | undefined;
  props: Props;
}

export function Slots<Props extends object>({ of, props }: SlotsProps<Props>): ReactNode {
  return useSlots(of, props).map(({ component: Component }, index) => (
    <Boundary key={index} quiet>
      <Component {...props} />
    </Boundary>
  ));
}
