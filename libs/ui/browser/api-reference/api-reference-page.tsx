import { Accordion, Button, NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { OpenApiJson } from '#api/openapi';
import { Loaded, Page, Panel, serverUrl, useApi } from '#ui';
import { useMessages } from './messages.js';
import { OperationDetails } from './operation-details.js';

const DOCUMENT = '_keelson/openapi.json';

function Operations({ document }: { document: OpenApiJson }): ReactNode {
  const t = useMessages();
  const [parameters, setParameters] = useSearchParams();
  const [open, setOpen] = useState<string | null>(null);
  const all = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  const areas = [...new Set(all.flatMap(({ operation }) => operation.tags))].sort();
  const area = areas.find((name) => name === parameters.get('area')) ?? areas[0] ?? '';

  return (
    <>
      <NativeSelect
        label={t.area}
        maw={320}
        data={areas}
        value={area}
        onChange={(event) => setParameters({ area: event.currentTarget.value })}
      />
      <Panel flush>
        <Accordion value={open} onChange={setOpen}>
          {all
            .filter(({ operation }) => operation.tags.includes(area))
            .map(({ path, method, operation }) => (
              <Accordion.Item key={operation.operationId} value={operation.operationId}>
                <Accordion.Control>
                  <Text size="sm" ff="monospace" style={{ overflowWrap: 'anywhere' }}>
                    <b>{method.toUpperCase()}</b> {path}
                  </Text>
                  <Text size="sm" c="dimmed" lang="en">
                    {operation.summary}
                  </Text>
                </Accordion.Control>
                <Accordion.Panel>
                  {open === operation.operationId && (
                    <OperationDetails document={document} operation={operation} />
                  )}
                </Accordion.Panel>
              </Accordion.Item>
            ))}
        </Accordion>
      </Panel>
    </>
  );
}

export default function ApiReferencePage(): ReactNode {
  const t = useMessages();
  const document = useApi<OpenApiJson>(DOCUMENT);
  const download = (
    <Button component="a" variant="default" href={serverUrl(DOCUMENT)} download>
      {t.download}
    </Button>
  );
  return (
    <Page title={t.title} description={t.description} actions={download}>
      <Loaded query={document}>{(loaded) => <Operations document={loaded} />}</Loaded>
    </Page>
  );
}
