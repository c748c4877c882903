// qs 6.9.0 against 6.10.3. The input is one query string, which is parsed and written again.
import v691 from "qs-6.9.1";
import v693 from "qs-6.9.3";
import v695 from "qs-6.9.5";
import next from "qs-new";
import old from "qs-old";

const NAMES = ["a", "b", "id", "tags", "user", "sort"];
const WORDS = ["x", "red", "1", "42", "+", "%20", "%C3%A9", "-", ".", "%26", "*", ","];

function key(random) {
  const name = () => (random.chance(0.01) ? random.pick(["__proto__", "constructor"]) : random.pick(NAMES));
  const index = () => (random.chance(0.5) ? name() : random.pick(["", "", "0", "1", "25"]));
  return name() + random.several(0, 2, () => `[${index()}]`).join("");
}

function value(random) {
  const piece = () => (random.chance(0.08) ? random.pick(["(", ")", "%28", "%2C"]) : random.pick(WORDS));
  return random.several(0, 3, piece).join("");
}

const engine = (qs) => (query) => {
  const parsed = qs.parse(query, { comma: true, plainObjects: true });
  return { parsed, written: qs.stringify(parsed, { format: "RFC1738" }) };
};

export default {
  generate: (_seed, { random }) => ({
    setup: random.several(1, 4, () => `${key(random)}=${value(random)}`).join("&"),
  }),
  engines: { old: engine(old), new: engine(next) },
};

/** Model-labelled: each release that changes the answer is a cause. */
export function causesOf({ setup }) {
  const answer = (qs) => JSON.stringify(engine(qs)(setup));
  const changed = (before, after) => answer(before) !== answer(after);
  const causes = [];
  // 6.9.1: `a[]=1,2` is an array in an array.
  if (changed(old, v691)) causes.push("comma-nested-array");
  // 6.9.3: an encoded comma does not split a value.
  if (changed(v691, v693)) causes.push("encoded-comma");
  // 6.9.5: RFC1738 leaves parentheses as they are.
  if (changed(v693, v695)) causes.push("rfc1738-parentheses");
  // 6.10.3: parse ignores `__proto__` keys.
  if (changed(v695, next)) causes.push("proto-key");
  return causes;
}
