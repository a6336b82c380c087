// Scales, and round numbers to mark them with.
/* exported linearAxis, logarithmicAxis */

/** About how many gaps there are between ticks. */
const GAPS = 5;
const UNITS = {
  seconds: { least: 1e-9, step: 0, scales: /** @type {[number, string][]} */ ([[1, " s"], [1e-3, " ms"], [1e-6, " µs"], [1e-9, " ns"]]) },
  count: { least: 1, step: 1, scales: /** @type {[number, string][]} */ ([[1e12, "T"], [1e9, "G"], [1e6, "M"], [1e4, "k"]]) },
  ratio: { least: 1, step: 0.01, scales: [] },
};

/**
 * @param {keyof typeof UNITS} unit
 * @param {number} value
 */
function tickLabel(unit, value) {
  const [least, suffix] = UNITS[unit].scales.find(([scale]) => value >= scale * 0.999) ?? [1, ""];
  return grouped(Math.round((value / (suffix === "k" ? 1e3 : least)) * 1e3) / 1e3) + suffix;
}

/** @param {number[]} values */
function extremes(values) {
  const finite = values.filter(Number.isFinite);
  return finite.length > 0 ? [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))] : [0, 0];
}

/**
 * From the round number below all `values` to the one above them.
 * @param {string} title
 * @param {keyof typeof UNITS} unit
 * @param {number[]} values
 * @returns {Axis}
 */
function linearAxis(title, unit, values) {
  const [least, most] = extremes(values);
  const rough = Math.max((most - least) / GAPS, UNITS[unit].step);
  const step = [1, 2, 5, 10].map((it) => it * 10 ** Math.floor(Math.log10(rough))).find((it) => it >= rough * 0.999) ?? rough;
  const low = Math.floor(least / step + 1e-6) * step;
  const gaps = Math.max(1, Math.ceil((most - low) / step - 1e-6));
  const ticks = Array.from({ length: gaps + 1 }, (_, gap) => low + gap * step);
  return { title, share: (value) => (value - low) / (gaps * step), ticks: ticks.map((it) => [it, tickLabel(unit, it)]) };
}

/**
 * From 1, 2 or 5 times a power of ten below all `values` to such a number above them.
 * @param {string} title
 * @param {keyof typeof UNITS} unit
 * @param {number[]} values
 * @returns {Axis}
 */
function logarithmicAxis(title, unit, values) {
  const exponent = (/** @type {number} */ value) => Math.log10(Math.max(value, UNITS[unit].least));
  const [least, most] = extremes(values.map(exponent));
  const powers = Array.from({ length: Math.ceil(most) - Math.floor(least) + 2 }, (_, at) => 10 ** (Math.floor(least) + at));
  const all = most - least > 1.7 ? powers : powers.flatMap((power) => [power, 2 * power, 5 * power]);
  const first = lastIndexUpTo(all, exponent, least + 1e-9);
  const round = all.slice(first, Math.max(first + 1, lastIndexUpTo(all, exponent, most - 1e-9) + 1) + 1);
  const [low, high] = extremes(round.map(exponent));
  const ticks = round.filter((_, at) => at % Math.ceil(round.length / (GAPS + 2)) === 0);
  return { title, share: (value) => (exponent(value) - low) / (high - low), ticks: ticks.map((it) => [it, tickLabel(unit, it)]) };
}
