// semver 5.7.1 against 6.2.0. The input is an object with an `op` field.
import v600 from "semver-6.0.0";
import v611 from "semver-6.1.1";
import v612 from "semver-6.1.2";
import v613 from "semver-6.1.3";
import next from "semver-new";
import old from "semver-old";

function version(random) {
  if (random.chance(0.04)) return random.pick(["latest", "1.2", "1.2.3.4"]);
  const core = [random.int(0, 2), random.int(0, 2), random.int(0, 1)].join(".");
  const pre = random.chance(0.3) ? `-${random.pick(["0", "alpha", "beta.1"])}` : "";
  const build = random.chance(0.3) ? `+${random.int(1, 3)}` : "";
  return core + pre + build;
}

function comparator(random) {
  if (random.chance(0.08)) return "*";
  const numbers = random.several(1, 3, () => random.int(0, 2));
  return random.pick(["", "^", "~", ">", ">=", "<", "<="]) + numbers.join(".");
}

function range(random) {
  return random.several(1, 2, () => random.several(1, 2, () => comparator(random)).join(" ")).join(" || ");
}

function input(random) {
  const op = random.pick(["satisfies", "maxSatisfying", "intersects", "sort", "compare", "coerce"]);
  const versions = () => random.several(0, 8, () => version(random));
  switch (op) {
    case "satisfies":
      return { op, version: version(random), range: range(random), includePrerelease: random.chance(0.5) };
    case "maxSatisfying":
      return { op, versions: versions(), range: range(random), includePrerelease: random.chance(0.5) };
    case "intersects":
      return { op, a: range(random), b: range(random) };
    case "sort":
      return { op, versions: versions(), descending: random.chance(0.5) };
    case "compare":
      return { op, a: version(random), b: version(random) };
    default:
      return { op, value: random.chance(0.1) ? random.int(0, 20) : `v${version(random)}` };
  }
}

const engine = (semver) => (input) => {
  const options = { includePrerelease: input.includePrerelease };
  switch (input.op) {
    case "satisfies":
      return semver.satisfies(input.version, input.range, options);
    case "maxSatisfying":
      return semver.maxSatisfying(input.versions, input.range, options);
    case "intersects":
      return semver.intersects(input.a, input.b);
    case "sort":
      return (input.descending ? semver.rsort : semver.sort)([...input.versions]);
    case "compare":
      return semver.compare(input.a, input.b);
    default:
      return semver.coerce(input.value)?.version ?? null;
  }
};

export default {
  generate: (_seed, { random }) => ({ setup: input(random) }),
  engines: { old: engine(old), new: engine(next) },
};

/** Model-labelled: each release that changes the answer is a cause. */
export function causesOf({ setup }) {
  const answer = (semver) => {
    try {
      return JSON.stringify(engine(semver)(setup));
    } catch (error) {
      return String(error);
    }
  };
  const changed = (before, after) => answer(before) !== answer(after);
  const causes = [];
  // 6.0.0: intersects compares whole alternatives, and skips those that nothing satisfies.
  if (changed(old, v600)) causes.push("intersects-logic");
  // 6.1.0: intersects supports `*`.
  if (changed(v600, v611) && setup.op === "intersects") causes.push("intersects-star");
  // 6.1.0: sort and rsort break ties by build metadata.
  if (changed(v600, v611) && setup.op === "sort") causes.push("sort-by-build");
  // 6.1.2: an invalid version fails a range instead of throwing.
  if (changed(v611, v612)) causes.push("invalid-version-no-throw");
  // 6.1.3: X-ranges get `-0` bounds under includePrerelease.
  if (changed(v612, v613)) causes.push("x-range-prerelease");
  // 6.2.0: coerce takes numbers.
  if (changed(v613, next)) causes.push("coerce-number");
  return causes;
}
