export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/**
 * Runs each measurement once a round and answers the medians, by the same names. Every other round goes backwards,
 * so that a machine which slows down treats all sides alike. A measurement answers a number or an object of them.
 */
export async function interleavedMedians(measurements, rounds, onSample) {
  const names = Object.keys(measurements);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 1; round <= rounds; round++) {
    for (const name of round % 2 ? names : names.toReversed()) {
      const sample = await measurements[name]();
      samples[name].push(sample);
      onSample(name, round, sample);
    }
  }
  return Object.fromEntries(names.map((name) => [name, medianOf(samples[name])]));
}

function medianOf(samples) {
  if (typeof samples[0] === 'number') return median(samples);
  return Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, median(samples.map((one) => one[key]))]),
  );
}
