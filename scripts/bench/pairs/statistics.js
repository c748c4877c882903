// simple-statistics 3.0.0 against 7.0.0. The result is a summary of many fields.
import next from "statistics-new";
import old from "statistics-old";

const engine =
  (ss) =>
  ({ values, rate }) => ({
    count: values.length,
    min: ss.min(values),
    max: ss.max(values),
    sum: ss.sum(values),
    mean: ss.mean(values),
    median: ss.median(values),
    mode: ss.mode(values),
    variance: ss.variance(values),
    deviation: ss.standardDeviation(values),
    rootMeanSquare: ss.rootMeanSquare(values),
    skewness: values.length < 3 ? null : ss.sampleSkewness(values),
    quartiles: ss.quantile(values, [0.25, 0.5, 0.75]),
    chanceOfNone: rate === null ? null : ss.poissonDistribution(rate)[0],
  });

export default {
  generate: (_seed, { random }) => {
    const scale = random.pick([1, 4, 10, 100]);
    return {
      setup: {
        values: random.several(1, 10, () => random.int(-200, 1000) / scale),
        rate: random.chance(0.15) ? random.int(1, 50) / 10 : null,
      },
    };
  },
  engines: { old: engine(old), new: engine(next) },
};

/** The old formula for skewness, on the new sum. */
function skewnessByPow(values) {
  const n = values.length;
  const cubed = next.sampleStandardDeviation(values) ** 3;
  return (n * next.sumNthPowerDeviations(values, 3)) / ((n - 1) * (n - 2) * cubed);
}

/** Model-labelled, from the changelog and the source diff of each function. */
export function causesOf({ setup }) {
  const before = engine(old)(setup);
  const after = engine(next)(setup);
  const between = setup.values.length < 3 ? null : skewnessByPow(setup.values);
  const changed = (field) => !Object.is(before[field], after[field]);
  const causes = [];
  // 4.0.0: sum uses Kahan-Babuska in place of Kahan, which moves all that is built on the mean.
  if (changed("sum")) causes.push("sum-kahan-babuska");
  // 4.0.0: sampleSkewness cubes by multiplying, not by Math.pow.
  if (changed("skewness") && !Object.is(between, after.skewness)) causes.push("skewness-multiplies");
  // 4.0.0: poissonDistribution uses Math.exp, not Math.pow.
  if (changed("chanceOfNone")) causes.push("poisson-exp");
  // 6.1.1: quantile with a list of fractions selects between whole indices.
  if (String(before.quartiles) !== String(after.quartiles)) causes.push("quantile-list");
  return causes;
}
