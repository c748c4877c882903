// camelcase 5.0.0 against 6.0.0. The input is one string.
import v530 from "camelcase-5.3.0";
import v531 from "camelcase-5.3.1";
import next from "camelcase-new";
import old from "camelcase-old";

const WORDS = ["user", "id", "Name", "XML", "http", "Request", "a", "B", "v2", "h264", "3d", "école", "Über", "$"];

function name(random) {
  if (random.chance(0.3)) return random.string(0, 12, "abcxyzABC12_- é");
  return random.several(1, 4, () => random.pick(WORDS)).join(random.pick(["-", "_", " ", ".", ""]));
}

export default {
  generate: (_seed, { random }) => name(random),
  engines: { old: (text) => old(text), new: (text) => next(text) },
};

/** Model-labelled: each release that changes the answer is a cause. */
export function causesOf({ setup }) {
  const changed = (before, after) => before(setup) !== after(setup);
  const causes = [];
  // 5.3.0: a character with no case counts as neither upper nor lower when words are split.
  if (changed(old, v530)) causes.push("caseless-characters");
  // 5.3.1: a letter after a digit becomes upper case.
  if (changed(v530, v531)) causes.push("upper-after-digit");
  // 6.0.0: letters beyond ASCII count as letters.
  if (changed(v531, next)) causes.push("unicode-letters");
  return causes;
}
