import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconAlertCircle, IconInbox, IconLock, IconMapSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Problem } from '../api/problem.js';
import { useCommonMessages } from '../language/common-messages.js';
import { useMessages } from './messages.js';

export function Loading(): ReactNode {
  return (
    <Center role="status" aria-label={useCommonMessages().loading} aria-busy py={48}>
      <Loader size="sm" />
    </Center>
  );
}

interface EmptyProps {
  title: string;
  description?: ReactNode;
  icon?: Icon;
  /** What the user can do about it: a button or two. */
  children?: ReactNode;
}

export function Empty({ title, description, icon: Symbol = IconInbox, children }: EmptyProps): ReactNode {
  return (
    <Stack align="center" ta="center" gap={4} px="md" py={36}>
      <ThemeIcon variant="light" color="gray" size={44} radius="xl" mb={8}>
        <Symbol size={22} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {description && (
        <Text size="sm" c="dimmed" maw={420}>
          {description}
        </Text>
      )}
      {children && <Stack mt="sm">{children}</Stack>}
    </Stack>
  );
}

export function NotFound(): ReactNode {
  const t = useMessages();
  return (
    <Empty icon={IconMapSearch} title={t.notFound} description={t.notFoundHint}>
      <Button variant="default" component={Link} to="/">
        {t.goHome}
      </Button>
    </Empty>
  );
}

/** Stands in for something that could not be loaded. */
export function ErrorState({ error, onRetry }: { error: Error; onRetry?: () => unknown }): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const problem = error instanceof Problem ? error : undefined;
  if (problem?.status === 404) return <NotFound />;
  if (problem?.status === 403)
    return <Empty icon={IconLock} title={t.forbidden} description={error.message} />;

  const needsReason = problem?.code === 'reason_required';
  const requestId = problem && problem.status >= 500 ? problem.body.requestId : undefined;
  const details = [
    error.message,
    ...(problem?.errors ?? []).map(({ message }) => message),
    requestId && t.reference(requestId),
  ];
  return (
    <div role="alert">
      <Empty
        icon={needsReason ? IconLock : IconAlertCircle}
        title={needsReason ? t.reasonNeeded : t.failed}
        description={details.join(' ')}
      >
        {onRetry && (
          <Button variant="default" onClick={() => onRetry()}>
            {needsReason ? t.giveReason : common.tryAgain}
          </Button>
        )}
      </Empty>
    </div>
  );
}

interface ErrorAlertProps {
  error: Error | null;
  /** The fields whose errors are shown at their inputs, and so are not repeated. */
  fields?: string[];
}

/** Says why a form or an action failed. Renders nothing without an error. */
export function ErrorAlert({ error, fields = [] }: ErrorAlertProps): ReactNode {
  if (!error) return null;
  const others = error instanceof Problem ? error.errors.filter(({ field }) => !fields.includes(field)) : [];
  return (
    <Alert color="red" icon={<IconAlertCircle />}>
      {others.map(({ message }) => message).join(' ') || error.message}
    </Alert>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's loading and error states, and then its data. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  // What is on screen outlasts a passing fault, but not a refusal.
  const refused = query.error instanceof Problem && [403, 404, 428].includes(query.error.status);
  if (query.data !== undefined && !refused) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading />;
}
