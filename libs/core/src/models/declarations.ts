import type { MaskStyle } from '../api.js';
import type { FileLimits } from '../files/file-column.js';
import type { MaskOrigin } from '../values/masked.js';
import type { AuditedOptions, FieldOptions, SensitiveOptions } from './decorators.js';

export interface ColumnDeclaration {
  field?: FieldOptions;
  mask?: MaskOrigin & { readonly style: MaskStyle };
  currency?: string;
  /** Set on an encrypted column, which is always text: the `type` and `length` are those of its values. */
  encrypted?: { readonly lookup: boolean; readonly type: string; readonly length?: number };
  /** Set by `@CustomFields()`. */
  holdsAdded?: boolean;
  files?: FileLimits;
  /** Set on the column that holds a workflow's state, which only a transition may change. */
  isState?: boolean;
  /** On that column, the names of the workflow's transitions. */
  transitions?: readonly string[];
}

export interface ModelDeclaration {
  audited?: AuditedOptions;
  sensitive?: SensitiveOptions;
}

const COLUMNS = Symbol('columns');
const MODEL = Symbol('model');

// Each call copies what it finds, so that a subclass adds to its parent's declarations without changing them.

/** For decorators: adds to what is declared about a property. */
export function declareColumn(
  prototype: object,
  property: string | symbol,
  declaration: ColumnDeclaration,
): void {
  const columns = new Map(declaredColumns(prototype.constructor));
  const earlier = columns.get(String(property));
  const field = declaration.field && { field: { ...earlier?.field, ...declaration.field } };
  columns.set(String(property), { ...earlier, ...declaration, ...field });
  Reflect.defineMetadata(COLUMNS, columns, prototype.constructor);
}

export function declareModel(entity: object, declaration: ModelDeclaration): void {
  Reflect.defineMetadata(MODEL, { ...declaredModel(entity), ...declaration }, entity);
}

export function declaredColumns(entity: object): ReadonlyMap<string, ColumnDeclaration> {
  return (Reflect.getMetadata(COLUMNS, entity) as Map<string, ColumnDeclaration> | undefined) ?? new Map();
}

export function declaredModel(entity: object): ModelDeclaration {
  return (Reflect.getMetadata(MODEL, entity) as ModelDeclaration | undefined) ?? {};
}
