import { readingAt, reportingAt } from './scale/reading.js';
import { recounting } from './scale/recounting.js';
import { onEachBeat } from './support/api.js';

export const targets = {
  deepPage: { max: 1.5 },
  timeline: { max: 1.5 },
  search: { max: 2 },
  inbox: { max: 1.5 },
  inboxOfHr: { max: 1.5 },
  accessReport: { max: 1.5 },
  trailSearch: { max: 2 },
  report: { max: 11 },
  exportMemory: { max: 1.3 },
  holidayPreview: { max: 11 },
  policyApply: { max: 10 },
  // The longest wait of a health check during any timed work, over 500 ms.
  worstStall: { max: 1 },
};

/** A measurement that also answers the longest wait of a health check meanwhile. */
const watched =
  ({ address, timed }, name) =>
  async () => {
    const stop = onEachBeat(() => fetch(`${address}/_keelson/health`).then((response) => response.text()));
    const time = await timed[name]();
    return { time, stallMs: (await stop()).at(-1) };
  };

const atBothSizes = (small, large) =>
  Object.keys(small.timed).flatMap((name) => [
    [`${name} small`, watched(small, name)],
    [`${name} large`, watched(large, name)],
  ]);

export default async function scale(bench) {
  const template = await bench.database();
  const preparing = bench.side(new URL('./import/keelson.js', import.meta.url), { NODE_ENV: 'development' });
  const tokens = await preparing.call('prepare', template, ['admin', 'clerk', 'manager', 'hr', 'privacy']);
  await preparing.stop();
  const small = await readingAt(bench, template, tokens, 10_000);
  const large = await readingAt(bench, template, tokens, 100_000);
  const smallReports = await reportingAt(bench, template, tokens, 5000);
  const largeReports = await reportingAt(bench, template, tokens, 50_000);
  const leave = await recounting(bench, template, tokens);

  const measurements = Object.fromEntries([
    ...atBothSizes(small, large),
    ...atBothSizes(smallReports, largeReports),
    ...Object.keys(leave.timed).map((name) => [name, watched(leave, name)]),
  ]);
  await bench.compare(measurements, (round) => {
    const growth = (name) => round[`${name} large`].time / round[`${name} small`].time;
    const worstOf = (...names) => Math.max(...names.map(growth));
    const alone = ['deepPage', 'timeline', 'inbox', 'inboxOfHr', 'accessReport'];
    return {
      ...Object.fromEntries(alone.map((name) => [name, growth(name)])),
      search: worstOf('search', 'searchSampled'),
      trailSearch: worstOf('trailByDate', 'trailByAction', 'trailByScreen'),
      report: worstOf('headcount', 'sickness'),
      holidayPreview: round.largeHoliday.time / round.smallHoliday.time,
      policyApply: round.policy.time / round.employees.time,
      worstStall: Math.max(...Object.values(round).map(({ stallMs }) => stallMs)) / 500,
    };
  });
  await bench.compare({ 'export small': small.exportPeak, 'export large': large.exportPeak }, (round) => ({
    exportMemory: round['export large'] / round['export small'],
  }));
}
