import type { Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import {
  getMetadataStorage,
  type MetadataStorage,
  validateSync,
  type ValidationError,
  ValidationTypes,
} from 'class-validator';
import { type FieldError, SetupError } from 'keelson/core';
import { snakeCase } from '../../../core/src/internal.js';

type Row = Record<string, unknown>;
type Decorator = ReturnType<typeof decoratorsOf>[number];

const options = { stopAtFirstError: true, dismissDefaultMessages: true };
// The column says whether a field may be empty, so only @IsDefined() is run on an empty one.
const entityOptions = { ...options, skipMissingProperties: true, forbidUnknownValues: false };

const codes: Record<string, string> = {
  isDefined: 'required',
  isEmail: 'not_email',
  isIBAN: 'not_iban',
  isUrl: 'not_url',
  isTimeZone: 'not_time_zone',
  isNotEmpty: 'required',
};

/** Runs an entity's class-validator decorators, and turns their errors into the catalog's codes. */
export class Constraints {
  private readonly nested: ReadonlySet<string>;

  constructor(private readonly entity: Type) {
    const decorators = decoratorsOf(entity);
    const nested = decorators.filter(({ type }) => type === ValidationTypes.NESTED_VALIDATION);
    this.nested = new Set(nested.map(({ propertyName }) => propertyName));
    SetupError.throwIfAny(
      decorators
        .filter((decorator) => validatorOf(decorator)?.async)
        .map(
          ({ propertyName }) =>
            `${entity.name}.${propertyName} has an asynchronous validator. Move it to a @RulesFor(${entity.name}) provider.`,
        ),
    );
  }

  /** Returns the errors, by field name, of an instance of the entity whose fields `fill` sets. */
  check(fill: (record: Row) => void): Map<string, FieldError[]> {
    const found = new Map<string, FieldError[]>();
    const instance = Object.create(this.entity.prototype as object) as Row;
    fill(instance);
    for (const name of this.nested)
      instance[name] = (plainToInstance(this.entity, { [name]: instance[name] }) as Row)[name];

    for (const error of validateSync(instance, entityOptions)) {
      if (error.constraints) found.set(error.property, fieldErrors(error, error.property));
    }
    // Nested objects have no columns, so their empty properties must not be skipped.
    for (const name of this.nested) {
      if (!found.has(name)) found.set(name, nestedErrors(instance[name], name));
    }
    return found;
  }
}

function nestedErrors(value: unknown, path: string): FieldError[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => nestedErrors(item, `${path}.${index}`));
  if (value == null) return [];
  if (typeof value !== 'object') return [{ field: path, code: 'not_object' }];
  return validateSync(value, options).flatMap((error) => fieldErrors(error, pathOf(error, path)));
}

function fieldErrors(error: ValidationError, field: string): FieldError[] {
  const [[name, reported] = []] = Object.entries(error.constraints ?? {});
  if (name === undefined)
    return error.children?.flatMap((child) => fieldErrors(child, pathOf(child, field))) ?? [];
  if (name === ValidationTypes.NESTED_VALIDATION) return [{ field, code: 'not_object' }];
  const alike = decoratorsOf(error.target?.constructor as Type).filter(
    (decorator) => decorator.propertyName === error.property && validatorOf(decorator)?.name === name,
  );
  const failed = alike.find(({ message = '' }) => message === reported) ?? alike[0];
  return [{ field, ...describe(failed ?? {}, error.value) }];
}

function pathOf({ property }: ValidationError, parent: string): string {
  return property ? `${parent}.${property}` : parent;
}

// class-validator's own message is not used, because it can quote the value, which may be masked.
function describe(
  { name = 'value', constraints, message }: Partial<Decorator>,
  value: unknown,
): Omit<FieldError, 'field'> {
  const [first = 0, second = 0] = (constraints ?? []) as number[];
  const tooShort = { code: 'too_short', params: { min: first } };
  const withLimits: Record<string, Omit<FieldError, 'field'>> = {
    isLength: String(value ?? '').length < first ? tooShort : { code: 'too_long', params: { max: second } },
    minLength: tooShort,
    maxLength: { code: 'too_long', params: { max: first } },
    arrayMinSize: { code: 'too_few', params: { min: first } },
    arrayMaxSize: { code: 'too_many', params: { max: first } },
    min: { code: 'too_small', params: { min: first } },
    max: { code: 'too_big', params: { max: first } },
  };
  const error = withLimits[name] ?? { code: codes[name] ?? snakeCase(name) };
  return typeof message === 'string' ? { ...error, message } : error;
}

function decoratorsOf(target: Type): ReturnType<MetadataStorage['getTargetValidationMetadatas']> {
  return getMetadataStorage().getTargetValidationMetadatas(target, '', false, false);
}

function validatorOf({ constraintCls }: Decorator): { name: string; async: boolean } | undefined {
  return getMetadataStorage().getTargetValidatorConstraints(constraintCls)[0];
}
