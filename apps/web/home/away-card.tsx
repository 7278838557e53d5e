import { Button, Center, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { AwayJson } from '#api/home';
import { CardLines, HomeCard, Loaded, useApi, useFormat } from '#ui';
import { usePeriodText } from '../leave/dates.js';
import { useMessages } from './messages.js';

const SHOWN = 5;

export default function AwayCard(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const periodText = usePeriodText();
  const away = useApi<AwayJson>('api/home/away');
  const [showsAll, setShowsAll] = useState(false);
  return (
    <HomeCard
      title={t.away}
      description={away.data && format.dateRange(away.data.from, away.data.to)}
      link={{ to: '/calendar', label: t.calendar }}
    >
      <Loaded query={away}>
        {({ people, complete }) => (
          <>
            <CardLines
              empty={t.nobodyAway}
              lines={(showsAll ? people : people.slice(0, SHOWN)).map(({ name, spans }) => ({
                label: name,
                detail: spans.map(periodText).join('; '),
              }))}
            />
            {!showsAll && people.length > SHOWN && (
              <Center>
                <Button variant="subtle" onClick={() => setShowsAll(true)}>
                  {t.showAll(people.length)}
                </Button>
              </Center>
            )}
            {!complete && (
              <Text size="sm" c="dimmed">
                {t.moreAway}
              </Text>
            )}
          </>
        )}
      </Loaded>
    </HomeCard>
  );
}
