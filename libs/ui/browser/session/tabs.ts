import { useEffect, useEffectEvent } from 'react';
import { pageSettings } from '../app/page-settings.js';

export type Ending = 'timeout' | 'sign-out';

type News = { type: 'deadline-moved' } | { type: 'signed-in' } | { type: 'ended'; why: Ending };

/** The app's tabs share one session, so they tell each other what happens to it. A tab does not hear itself. */
const channel = new BroadcastChannel(`keelson.session:${pageSettings.basePath}`);

export function tellOtherTabs(news: News): void {
  channel.postMessage(news);
}

export function useOtherTabs(listener: (news: News) => void): void {
  const latest = useEffectEvent(listener);
  useEffect(() => {
    const listen = ({ data }: MessageEvent<News>): void => latest(data);
    channel.addEventListener('message', listen);
    return () => channel.removeEventListener('message', listen);
  }, []);
}
