import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { NotFound, Page } from '#ui';
import { SettingsForm } from './form/settings-form.js';
import { schedulerRoute, useKind } from './kinds.js';
import { useMessages } from './messages.js';

export default function NewPage(): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const shown = useKind();
  if (!shown?.resource.can.create) return <NotFound />;
  const { kind, resource } = shown;

  return (
    <Page
      narrow
      title={t.create[kind]}
      description={kind !== 'scripts' && t.willRunAs}
      back={{ to: schedulerRoute(kind), label: resource.label }}
    >
      <SettingsForm
        {...shown}
        onSaved={({ id }) => void navigate(schedulerRoute(kind, id), { replace: true })}
        onCancel={() => void navigate(schedulerRoute(kind))}
      />
    </Page>
  );
}
