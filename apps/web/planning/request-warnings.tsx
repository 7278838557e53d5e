import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import type { WarningsJson } from '#api/leave';
import { recordPath, type RecordProps, useApi } from '#ui';

export default function RequestWarnings({ resource, record }: RecordProps): ReactNode {
  const { data } = useApi<WarningsJson>(`${recordPath(resource, record.id)}/warnings`);
  return data?.items.map(({ message }, index) => (
    <Alert key={index} color="yellow">
      {message}
    </Alert>
  ));
}
