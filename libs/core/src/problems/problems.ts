import { STATUS_CODES } from 'node:http';
import { HttpException, Injectable, Logger } from '@nestjs/common';
import type { FieldErrorJson, ProblemJson } from '../api.js';
import { Translator } from '../catalogs/translator.js';
import { Models } from '../models/models.js';
import { type DatabaseFault, databaseFault, describeError, isDatabaseAway } from './database-error.js';
import { type FieldError, Problem } from './problem.js';

const codesByStatus: Record<number, string> = {
  401: 'unauthenticated',
  403: 'forbidden',
  404: 'not_found',
  409: 'conflict',
  413: 'too_large',
};

/** Turns any error into a problem, and a problem into a response body. */
@Injectable()
export class Problems {
  private readonly logger = new Logger('Keelson');

  constructor(
    private readonly translator: Translator,
    private readonly models: Models,
  ) {}

  from(error: unknown): Problem {
    if (error instanceof Problem) return error;
    if (isDatabaseAway(error)) return Problem.unavailable(error);
    const fault = databaseFault(error);
    const known = fault ? this.fromDatabase(fault) : fromHttp(error);
    return known ?? new Problem(500, 'internal', {}, { cause: error });
  }

  /** The RFC 9457 body for an error. One that is the server's fault is also logged. */
  answer(error: unknown, locale: string, requestId?: string): ProblemJson {
    const { status, code, params, details } = this.from(error);
    if (status >= 500) this.logger.error(`${code}: ${describeError(details.cause ?? error)}`, { requestId });
    return {
      ...details.members,
      type: `urn:keelson:problem:${code}`,
      title: STATUS_CODES[status] ?? 'Error',
      status,
      code,
      detail: this.translator.translate(locale, `problem.${code}`, params),
      requestId,
      errors: details.errors?.map((each) => this.describe(each, locale)) ?? (status === 422 ? [] : undefined),
    };
  }

  describe({ field, code, params, message }: FieldError, locale: string): FieldErrorJson {
    const text = message ?? this.translator.find(locale, `invalid.${code}`, params);
    return { field, code, message: text ?? this.translator.translate(locale, 'invalid.value') };
  }

  private fromDatabase(fault: DatabaseFault): Problem | undefined {
    const { sqlState, constraint } = fault;
    // A trigger explains its refusal to delete with the message `problem.<constraint name>`.
    if (fault.stillReferenced)
      return new Problem(
        409,
        constraint && this.translator.has(`problem.${constraint}`) ? constraint : 'in_use',
      );
    if (sqlState === '40001' || sqlState === '40P01' || sqlState === '55P03') return Problem.busy();
    // Plain text for an encrypted column is a fault in the app's SQL, and none of the user's.
    if (!/^(22|23|54)/.test(sqlState) || constraint === 'keelson_encrypted') return undefined;
    const fields = this.models.all.find((model) => model.tableName === fault.table)?.fields ?? [];
    const field = fields.findLast((each) => fault.columns.includes(each.column.name))?.name ?? '';
    // An app explains a constraint of its own with the message `invalid.<constraint name>`.
    if (constraint && this.translator.has(`invalid.${constraint}`))
      return Problem.invalid({ field, code: constraint });
    const codes: Record<string, string> = { 23505: 'taken', 23503: 'missing_record', 23502: 'required' };
    return Problem.invalid({ field, code: codes[sqlState] ?? 'value' });
  }
}

/** Nest's exceptions and those of Express middleware. Their messages may quote the request, so are dropped. */
function fromHttp(error: unknown): Problem | undefined {
  const { expose, status: given } = (error ?? {}) as { expose?: boolean; status?: number };
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : expose || error instanceof URIError
        ? given
        : undefined;
  if (status === undefined || status >= 500) return undefined;
  return new Problem(status, codesByStatus[status] ?? 'bad_request');
}
