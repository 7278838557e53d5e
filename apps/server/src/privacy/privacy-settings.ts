import type { PrivacyOptions } from 'keelson/privacy';
import { z } from 'zod';
import { commaList } from '../setting-types.js';

function periods(name: RegExp, example: string): z.ZodType<[name: string, days: number][], string> {
  const period = z
    .string()
    .regex(new RegExp(`^(${name.source})=[1-9]\\d{0,4}$`), `must be a list such as ${example}`)
    .transform((text): [string, number] => [text.split('=')[0] ?? '', Number(text.split('=')[1])]);
  return commaList(period);
}

export const privacyEnvironment = {
  KEELSON_RECORD_RETENTION: periods(/\w+\.\w+/, 'Employee.endDate=3650,Activity.createdAt=730').default([]),
  KEELSON_TRAIL_RETENTION: periods(/\w+|\*/, 'Employee=3650,*=730').default([]),
};

type PrivacyEnvironment = z.output<z.ZodObject<typeof privacyEnvironment>>;

export function privacyOptions(settings: PrivacyEnvironment): PrivacyOptions {
  const records = settings.KEELSON_RECORD_RETENTION.map(([name, days]) => {
    const [model = '', from = ''] = name.split('.');
    return [model, { from, days }] as const;
  });
  return {
    models: {
      // That there was a case, or a call, already says something about the person.
      Case: { onErasure: 'delete' },
      ChangeRequest: { onErasure: 'delete' },
      ChecklistTask: { onErasure: 'delete' },
      PayrollEntry: { onErasure: 'delete' },
      Activity: { onErasure: 'delete' },
      User: { subject: 'employeeId', userName: 'name' },
    },
    retention: {
      records: Object.fromEntries(records),
      trail: Object.fromEntries(settings.KEELSON_TRAIL_RETENTION),
    },
    self: ({ attributes }) =>
      attributes?.employeeId ? { resource: 'employees', id: attributes.employeeId } : undefined,
  };
}
