import type { SchedulerJson } from '#api/scheduler';
import type { FormProps } from '#ui';
import type { FormParts } from '../../resources/form/generated-form.js';

export interface FieldsProps extends Pick<FormProps, 'resource' | 'record'> {
  form: FormParts;
  scheduler: SchedulerJson;
  /** Call it before a secret goes into the form's values. */
  onSecret: () => void;
}
