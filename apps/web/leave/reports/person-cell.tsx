import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PayrollRow } from '#api/leave';
import { resourceRoute } from '#ui';

type Props = Pick<PayrollRow, 'employee' | 'staffNumber' | 'office'> & { remark?: string | null };

export function PersonCell({ employee, staffNumber, office, remark }: Props): ReactNode {
  return (
    <>
      <Anchor component={Link} inherit to={`${resourceRoute('employees', employee.id)}?tab=leave`}>
        {employee.label}
      </Anchor>
      <Text size="xs" c="dimmed" fw={400}>
        {[staffNumber, office, remark].filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}
