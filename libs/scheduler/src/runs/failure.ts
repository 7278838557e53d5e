import { HttpException } from '@nestjs/common';
import { Problem, type Problems, type Translator } from 'keelson/core';
import { databaseFault } from '../../../core/src/internal.js';
import type { Outcome } from './run-log.js';
import { TaskTimeout } from './time-limit.js';

const LONGEST_MESSAGE = 1000;

/** The log entry for an error. A message holds masked values as masks, but a SQL error can quote raw values. */
export function failureOf(
  error: unknown,
  problems: Problems,
  translator: Translator,
  hide: (message: string) => string,
): Outcome {
  if (error instanceof TaskTimeout) return { result: 'failed', statusCode: 504, reason: 'timeout' };
  if (!(error instanceof Problem) && !databaseFault(error)) {
    const statusCode = error instanceof HttpException ? error.getStatus() : 500;
    return failed(statusCode, hide(error instanceof Error ? error.message : String(error)));
  }
  const locale = translator.defaultLocale;
  const { status, code, params, details } = problems.from(error);
  const fields = (details.errors ?? []).map((each) =>
    [each.field, problems.describe(each, locale).message].filter(Boolean).join(': '),
  );
  return failed(status, hide([translator.translate(locale, `problem.${code}`, params), ...fields].join(' ')));
}

function failed(statusCode: number, message: string): Outcome {
  return { result: 'failed', statusCode, error: message.replaceAll('\0', '').slice(0, LONGEST_MESSAGE) };
}
