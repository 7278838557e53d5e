import { type ReactNode, useEffect, useState } from 'react';
import type { Me, SessionMeta, SessionState } from '#api/session';
import { api, observeResponses } from '../../api/client.js';
import { Problem } from '../../api/problem.js';
import { lastEnding, leave } from '../ending.js';
import { useSessionMeta } from '../session-meta.js';
import { tellOtherTabs, useOtherTabs } from '../tabs.js';
import { IdleDialog } from './idle-dialog.js';
import { type Countdown, SessionTimer } from './session-timer.js';

const INPUT_EVENTS = ['keydown', 'input', 'pointerdown', 'pointermove', 'wheel'];

async function stateOf(call: Promise<Me>): Promise<SessionState | 'ended'> {
  try {
    // A browser that a gateway gives a bearer token has no session of ours to end.
    return (await call).session ?? { endsIn: Infinity, extendable: true };
  } catch (error) {
    if (error instanceof Problem && error.status === 401) return 'ended';
    throw error;
  }
}

async function keepAlive(): Promise<SessionState | 'ended'> {
  const state = await stateOf(api.post<Me>('_keelson/keepalive'));
  tellOtherTabs({ type: 'deadline-moved' });
  return state;
}

/** Closes a screen that nobody is using, after a warning. */
export function IdleWatch(): ReactNode {
  const meta = useSessionMeta();
  return meta && <Watch meta={meta} />;
}

function Watch({ meta }: { meta: SessionMeta }): ReactNode {
  const [countdown, onCountdown] = useState<Countdown>();
  const [timer] = useState(
    () =>
      new SessionTimer({
        ...meta,
        ask: () => stateOf(api.get<Me>('_keelson/me')),
        keepAlive,
        onCountdown,
        onTimeout: () => leave('timeout', meta),
      }),
  );

  useEffect(() => {
    const noteInput = (): void => timer.noteInput();
    for (const type of INPUT_EVENTS) addEventListener(type, noteInput, { capture: true, passive: true });
    const stopObserving = observeResponses(({ status }) => status === 401 && timer.noteRefusal());
    lastEnding.clear();
    timer.start();
    return () => {
      for (const type of INPUT_EVENTS) removeEventListener(type, noteInput, { capture: true });
      stopObserving();
      timer.stop();
    };
  }, [timer]);

  useOtherTabs((news) => {
    if (news.type === 'ended') leave(news.why, meta);
    else if (countdown) timer.refresh();
  });

  return countdown && <IdleDialog countdown={countdown} meta={meta} onStay={() => void timer.keepAlive()} />;
}
