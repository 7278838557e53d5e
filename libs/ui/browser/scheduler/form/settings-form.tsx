import type { ReactNode } from 'react';
import { type FormProps, Loaded } from '#ui';
import { GeneratedForm } from '../../resources/form/generated-form.js';
import { type Kind, useScheduler } from '../kinds.js';
import { ScheduleFields } from './schedule-fields.js';
import { ScriptFields } from './script-fields.js';
import { TriggerFields } from './trigger-fields.js';

const FIELDS = { schedules: ScheduleFields, triggers: TriggerFields, scripts: ScriptFields };

export function SettingsForm({ kind, ...props }: FormProps & { kind: Kind }): ReactNode {
  const Fields = FIELDS[kind];
  return (
    <Loaded query={useScheduler()}>
      {(scheduler) => (
        <GeneratedForm
          {...props}
          layout={(form) => <Fields {...props} form={form} scheduler={scheduler} />}
        />
      )}
    </Loaded>
  );
}
