import { Stepper, VisuallyHidden } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { type ReactNode, useRef } from 'react';
import { useIsPhone } from '#ui';
import { useMessages } from './messages.js';

/** Where the user is. The button that they pressed is gone after each step, so the focus starts again from here. */
export function Steps({ current }: { current: number }): ReactNode {
  const t = useMessages();
  const isPhone = useIsPhone();
  const position = useRef<HTMLSpanElement>(null);
  useDidUpdate(() => {
    position.current?.focus({ preventScroll: true });
    window.scrollTo({ top: 0 });
  }, [current]);

  const isLast = current === t.steps.length - 1;
  return (
    <div>
      <span ref={position} tabIndex={-1}>
        <VisuallyHidden>
          {t.position(current + 1, t.steps.length)} {t.steps[current]}
        </VisuallyHidden>
      </span>
      <Stepper
        inert
        aria-hidden
        active={isLast ? t.steps.length : current}
        size="sm"
        iconSize={28}
        maw={820}
        wrap={false}
      >
        {t.steps.map((label, index) => (
          <Stepper.Step key={label} label={!isPhone || index === current ? label : undefined} />
        ))}
      </Stepper>
    </div>
  );
}
