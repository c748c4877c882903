// bytes 2.4.0 against 3.1.2. The input is a list of arguments.
import v250 from "bytes-2.5.0";
import v300 from "bytes-3.0.0";
import v310 from "bytes-3.1.0";
import v311 from "bytes-3.1.1";
import next from "bytes-new";
import old from "bytes-old";

function text(random) {
  if (random.chance(0.1)) return random.string(0, 6);
  const amount = random.chance(0.3) ? random.float(0, 100).toFixed(2) : random.int(-10, 2000);
  return amount + random.pick(["", " "]) + random.pick(["", "b", "kb", "KB", "mb", "MB", "gb", "tb", "pb"]);
}

function options(random) {
  const options = {};
  if (random.chance(0.5)) options.decimalPlaces = random.int(0, 5);
  if (random.chance(0.3)) options.fixedDecimals = true;
  if (random.chance(0.4)) options.thousandsSeparator = random.pick([",", " "]);
  if (random.chance(0.3)) options.unitSeparator = " ";
  if (random.chance(0.15)) options.unit = random.pick(["B", "MB", "GB"]);
  return options;
}

export default {
  generate: (_seed, { random }) => ({
    setup: random.chance(0.4) ? [text(random)] : [random.int(0, 5000) * 1000 ** random.int(0, 4), options(random)],
  }),
  engines: { old: (args) => old(...args), new: (args) => next(...args) },
};

/** Model-labelled: each release that changes the answer is a cause. */
export function causesOf({ setup }) {
  const changed = (before, after) => !Object.is(before(...setup), after(...setup));
  const causes = [];
  // 2.5.0: format takes a `unit` option.
  if (changed(old, v250)) causes.push("unit-option");
  // 3.0.0: format writes KB for kB.
  if (changed(v250, v300)) causes.push("upper-case-kb");
  // 3.1.0: parse and format know petabytes.
  if (changed(v300, v310)) causes.push("petabytes");
  // 3.1.1: the thousands separator stays out of the fraction.
  if (changed(v310, v311)) causes.push("separator-in-fraction");
  // 3.1.2: text that does not parse gives null, not NaN.
  if (changed(v311, next)) causes.push("unparsable-null");
  return causes;
}
