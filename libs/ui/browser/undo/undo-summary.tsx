import { Alert, Anchor, List, Text } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { KeptJson, UndoJson } from '#api/resources';
import { resourceRoute } from '#ui';
import { useMessages } from './messages.js';

const MAX_LISTED = 200;

interface UndoSummaryProps {
  result: UndoJson;
  words: ReturnType<typeof useMessages>['will'];
}

export function UndoSummary({ result, words }: UndoSummaryProps): ReactNode {
  const t = useMessages();
  const { kept } = result;
  const lines = (['deleted', 'restored', 'withdrawn'] as const).filter((key) => result[key] > 0);
  return (
    <>
      {lines.length === 0 && <Text inherit>{words.nothing}</Text>}
      {lines.map((key) => (
        <Text key={key} inherit fw={550}>
          {words[key](result[key])}
        </Text>
      ))}
      {kept.length > 0 && (
        <Alert
          color="yellow"
          icon={<IconAlertCircle />}
          title={words.kept(new Set(kept.map(({ record }) => record)).size)}
        >
          <List size="sm" spacing={4} mah="40vh" style={{ overflowY: 'auto' }} tabIndex={0}>
            {kept.slice(0, MAX_LISTED).map((each, index) => (
              <List.Item key={index}>
                <RecordName of={each} />: {each.why}
              </List.Item>
            ))}
          </List>
          {kept.length > MAX_LISTED && t.more(kept.length - MAX_LISTED)}
        </Alert>
      )}
    </>
  );
}

function RecordName({ of: { resource, record, label } }: { of: KeptJson }): ReactNode {
  const t = useMessages();
  if (label === null) return t.aRecord;
  return (
    <Anchor component={Link} to={resourceRoute(resource, record)} inherit underline="always">
      {label}
    </Anchor>
  );
}
