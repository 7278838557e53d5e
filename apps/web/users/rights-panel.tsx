import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel, type RecordProps } from '#ui';
import { useMessages } from './messages.js';

/** The roles that act on the whole company, of which a user with a limit keeps little. */
const COMPANY_WIDE = ['admin', 'privacy'];

/** Says in words what a user may do, and for whom. */
export default function RightsPanel({ resource, record }: RecordProps): ReactNode {
  const t = useMessages();
  const choicesOf = (name: string) => resource.fields.find((field) => field.name === name)?.choices ?? [];
  const held = [record.roles, record.providerRoles].flat();
  const offices = (record.offices as string[]).map(
    (id) => choicesOf('offices').find(({ value }) => value === id)?.label ?? t.deletedOffice,
  );
  const rights = [
    ...(record.employee ? [{ value: 'employee', label: t.employeeRole, hint: t.employeeAllows }] : []),
    ...choicesOf('roles').filter(({ value }) => held.includes(value)),
  ];
  const isLimited = offices.length > 0;

  return (
    <Panel title={t.rights} description={isLimited ? t.limitedTo(offices.join(', ')) : undefined}>
      <Stack gap="xs">
        {record.disabled || rights.length === 0 ? (
          <Text size="sm">{record.disabled ? t.isDisabled : t.noRights}</Text>
        ) : (
          rights.map(({ value, label, hint }) => (
            <Text key={value} size="sm">
              <strong>{label}:</strong> {isLimited && COMPANY_WIDE.includes(value) ? t.leftWithLimit : hint}
            </Text>
          ))
        )}
      </Stack>
    </Panel>
  );
}
