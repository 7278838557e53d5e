export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/**
 * Runs each measurement once a round, and answers each round's samples by the same names. Every other round goes
 * backwards, so that a machine which slows down treats all sides alike. A sample is a number or an object of them.
 */
export async function interleaved(measurements, count, onSample) {
  const names = Object.keys(measurements);
  const rounds = [];
  for (let round = 1; round <= count; round++) {
    const samples = {};
    for (const name of round % 2 ? names : names.toReversed())
      onSample(name, round, (samples[name] = await measurements[name]()));
    rounds.push(samples);
  }
  return rounds;
}

/** Of samples with one shape, a sample of that shape with a summary of each number. */
export function summarize(samples, summary) {
  if (typeof samples[0] === 'number') return summary(samples);
  return Object.fromEntries(
    Object.keys(samples[0]).map((key) => [
      key,
      summarize(
        samples.map((one) => one[key]),
        summary,
      ),
    ]),
  );
}

export function range(values) {
  return { lowest: Math.min(...values), highest: Math.max(...values) };
}
