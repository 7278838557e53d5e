import type { Type } from '@nestjs/common';
import { getMetadataStorage, type ValidationArguments } from 'class-validator';
import { snakeCase } from '../catalogs/words.js';
import type { FieldError } from '../problems/problem.js';
import { SetupError } from '../problems/setup-error.js';

type Rule = ReturnType<ReturnType<typeof getMetadataStorage>['getTargetValidationMetadatas']>[number];
export type Fault = Omit<FieldError, 'field'>;

/** Checks a value that is not null. `record` holds the other plain values that came with it. */
export type ConstraintCheck = (value: unknown, record: object) => Fault | undefined;

const codes: Record<string, string> = {
  isEmail: 'not_email',
  isIBAN: 'not_iban',
  isUrl: 'not_url',
  isTimeZone: 'not_time_zone',
  isNotEmpty: 'required',
};

/** A property's class-validator decorators as one function. Calling them directly is five times faster. */
export function constraintCheck(entity: Type, property: string): ConstraintCheck {
  const rules = rulesOf(entity, property);
  const conditions = rules.filter(
    (rule) => rule.type === 'conditionalValidation' && rule.name !== 'isOptional',
  );
  const checks = rules
    .filter((rule) => rule.type === 'customValidation')
    .flatMap((rule) =>
      getMetadataStorage()
        .getTargetValidatorConstraints(rule.constraintCls)
        .map(({ instance, async }) => {
          if (async)
            throw new SetupError(
              `${entity.name}.${property} has an asynchronous validator. Move it to a @RulesFor(${entity.name}) provider.`,
            );
          return { rule, instance };
        }),
    );

  return (value, object) => {
    if (conditions.some(({ constraints }) => !constraints[0](object, value))) return undefined;
    for (const { rule, instance } of checks) {
      const context: ValidationArguments = {
        value,
        object,
        property,
        targetName: entity.name,
        constraints: rule.constraints,
      };
      const items: unknown[] = rule.each && Array.isArray(value) ? value : [value];
      if (items.some((item) => instance.validate(item, context) !== true)) return faultOf(rule, value);
    }
    return undefined;
  };
}

export function declaredMaxLength(entity: Type, property: string): number | undefined {
  const rule = rulesOf(entity, property).find(({ name }) => name === 'maxLength' || name === 'isLength');
  return rule?.constraints[rule.name === 'isLength' ? 1 : 0] as number | undefined;
}

function rulesOf(entity: Type, property: string): Rule[] {
  return getMetadataStorage()
    .getTargetValidationMetadatas(entity, '', false, false)
    .filter((rule) => rule.propertyName === property);
}

// A message is never built from the value, which may be masked.
function faultOf({ name = 'value', constraints, message }: Rule, value: unknown): Fault {
  const [first = 0, second = 0] = (constraints ?? []) as number[];
  const tooShort = { code: 'too_short', params: { min: first } };
  const withLimits: Record<string, Fault> = {
    isLength: String(value).length < first ? tooShort : { code: 'too_long', params: { max: second } },
    minLength: tooShort,
    maxLength: { code: 'too_long', params: { max: first } },
    min: { code: 'too_small', params: { min: first } },
    max: { code: 'too_big', params: { max: first } },
  };
  const fault = withLimits[name] ?? { code: codes[name] ?? snakeCase(name) };
  return typeof message === 'string' ? { ...fault, message } : fault;
}
