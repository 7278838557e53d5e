import { type ReactNode, useState } from 'react';
import type { ResourceMeta } from '#api/core';
import { type FormProps, Loaded } from '#ui';
import { GeneratedForm } from '../../resources/form/generated-form.js';
import { type Kind, useScheduler } from '../kinds.js';
import { ScheduleFields } from './schedule-fields.js';
import { ScriptFields } from './script-fields.js';
import { TriggerFields } from './trigger-fields.js';

const FIELDS = { schedules: ScheduleFields, triggers: TriggerFields, scripts: ScriptFields };

/** A new schedule starts from something that works, in the time zone that its maker thinks in. */
function withSuggestions(resource: ResourceMeta): ResourceMeta {
  const suggested: Record<string, string> = {
    cron: '0 9 * * 1-5',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const fields = resource.fields.map((field) => ({
    ...field,
    default: suggested[field.name] ?? field.default,
  }));
  return { ...resource, fields };
}

export function SettingsForm({ kind, ...given }: FormProps & { kind: Kind }): ReactNode {
  const props = { ...given, resource: withSuggestions(given.resource) };
  const Fields = FIELDS[kind];
  const [holdsSecret, setHoldsSecret] = useState(false);
  return (
    <Loaded query={useScheduler()}>
      {(scheduler) => (
        <GeneratedForm
          {...props}
          secret={holdsSecret ? ['params', 'then'] : []}
          layout={(form) => (
            <Fields {...props} form={form} scheduler={scheduler} onSecret={() => setHoldsSecret(true)} />
          )}
        />
      )}
    </Loaded>
  );
}
