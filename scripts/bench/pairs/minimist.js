// minimist 1.1.0 against 1.2.5. The input is a list of arguments.
import v111 from "minimist-1.1.1";
import v112 from "minimist-1.1.2";
import v113 from "minimist-1.1.3";
import v120 from "minimist-1.2.0";
import next from "minimist-new";
import old from "minimist-old";

const LONG = ["verbose", "force", "help", "usage", "out", "level", "db.host"];
const SHORT = ["v", "f", "h", "o", "n", "x"];
const VALUES = ["a.txt", "src", "build", "3", "0.5", "true", "false", "truetype.ttf"];

function argument(random) {
  if (random.chance(0.35)) return random.pick(VALUES);
  if (random.chance(0.03)) return "--";
  if (random.chance(0.1)) return `--no-${random.pick(LONG)}`;
  const flag = random.chance(0.5)
    ? `--${random.pick(LONG)}`
    : `-${random.several(1, 2, () => random.pick(SHORT)).join("")}`;
  return random.chance(0.15) ? `${flag}=${random.pick(VALUES)}` : flag;
}

const engine = (minimist) => (args) =>
  minimist([...args], {
    boolean: ["verbose", "force", "help"],
    string: ["out"],
    alias: { v: "verbose", f: "force", o: "out", h: ["help", "usage"] },
  });

export default {
  generate: (_seed, { random }) => ({ setup: random.several(0, 6, () => argument(random)) }),
  engines: { old: engine(old), new: engine(next) },
};

/** Model-labelled: each release that changes the answer is a cause. */
export function causesOf({ setup }) {
  const answer = (minimist) => JSON.stringify(engine(minimist)(setup));
  const changed = (before, after) => answer(before) !== answer(after);
  const causes = [];
  // 1.1.1: a boolean flag that is given again is replaced, and never becomes a list.
  if (changed(old, v111)) causes.push("boolean-not-collected");
  // 1.1.2: `--flag=value` gives a boolean if the flag is one.
  if (changed(v111, v112)) causes.push("boolean-equals");
  // 1.1.3: a flag with several aliases is boolean if one of them is.
  if (changed(v112, v113)) causes.push("boolean-alias-list");
  // 1.2.0: a short flag takes `=value`.
  if (changed(v113, v120)) causes.push("short-equals");
  // 1.2.1: a short flag reads the next word as a boolean only if all of it is "true" or "false".
  if (changed(v120, next)) causes.push("whole-true-false");
  return causes;
}
