import { Problem, type Translator } from 'keelson/core';
import { nextCronTime } from 'keelson/jobs';
import { badCronField, cronFault } from '../../../jobs/src/internal.js';
import type { CronPreviewJson } from '../api.js';

type CronRule = Pick<CronPreviewJson, 'cron' | 'timeZone'>;

const PREVIEWED_TIMES = 5;

/** The rule as it is stored, or a 422. */
export function readCron({ cron, timeZone }: CronRule, translator: Translator, locale: string): CronRule {
  const fields = cron.trim().split(/\s+/);
  const code = cronFault(cron, timeZone);
  if (!code) return { cron: fields.join(' '), timeZone };
  const bad = code === 'cron_invalid' && fields.length === 5 ? badCronField(cron) : undefined;
  const message = bad && translator.translate(locale, `cron.${bad.name}`, bad);
  throw Problem.invalid({ field: code === 'not_time_zone' ? 'timeZone' : 'cron', code, message });
}

/** The times come from the function that fires the schedule, so the two agree on the days that clocks change. */
export async function previewCron(
  given: CronRule,
  now: Date,
  translator: Translator,
  locale: string,
): Promise<CronPreviewJson> {
  const { cron, timeZone } = readCron(given, translator, locale);
  const times: Date[] = [];
  while (times.length < PREVIEWED_TIMES) times.push(nextCronTime(cron, times.at(-1) ?? now, timeZone));
  const { default: cronstrue } = await import('cronstrue/i18n.js');
  const words = cronstrue.toString(cron, {
    locale: translator.languageOf(locale),
    use24HourTimeFormat: true,
    throwExceptionOnParseError: false,
  });
  return { cron, timeZone, words, times: times.map((time) => time.toISOString()) };
}
