import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { NotFound, Page, useResource } from '#ui';
import { useMessages } from './messages.js';
import RequestForm from './request-form.js';

export default function NewRequestPage(): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const resource = useResource('leave-requests');
  const leave = (): void => void navigate('/leave', { replace: true });
  if (!resource) return <NotFound />;
  return (
    <Page narrow title={t.request} back={{ to: '/leave', label: t.title }}>
      <RequestForm resource={resource} onSaved={leave} onCancel={leave} />
    </Page>
  );
}
