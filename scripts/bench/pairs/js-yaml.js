// js-yaml 3.14.1 against 4.1.0. The input is a document made of lines, which is loaded and dumped again.
import next from "js-yaml-new";
import old from "js-yaml-old";

const KEYS = ["name", "port", "mode", "title", "tags", "when"];
const WORDS = ["web", "db", "café", "hello", "v2", "main"];

function scalar(random) {
  if (random.chance(0.1)) return random.pick(["true", "null", "~", "1.5", "0x1F", "2020-01-02"]);
  if (random.chance(0.3)) {
    if (random.chance(0.05)) return `${random.int(1, 23)}:${random.int(10, 59)}`;
    return (random.chance(0.15) ? random.pick(["0", "0", "0o"]) : "") + random.int(0, 999);
  }
  const word = () => (random.chance(0.01) ? random.pick(["🎉", "😀"]) : random.pick(WORDS));
  const joint = random.chance(0.15) ? random.pick([":", "://"]) : random.pick([" ", "-", "/", "."]);
  return random.several(1, 3, word).join(joint);
}

function value(random) {
  if (random.chance(0.75)) return scalar(random);
  return `[${random.several(0, 3, () => (random.chance(0.03) ? "" : scalar(random))).join(", ")}]`;
}

const engine = (yaml) => (text) => {
  const data = yaml.load(text);
  return { data, dumped: yaml.dump(data) };
};

export default {
  generate: (_seed, { random }) => ({
    setup: random.several(1, 4, () => `- ${random.pick(KEYS)}: ${value(random)}`).join("\n"),
  }),
  engines: { old: engine(old), new: engine(next) },
};

function differs(value) {
  const answer = (yaml) => {
    try {
      return JSON.stringify(engine(yaml)(`- key: ${value}`));
    } catch (error) {
      return String(error);
    }
  };
  return answer(old) !== answer(next);
}

/** Model-labelled, from the changelog, by trying each scalar of the document alone. */
export function causesOf({ setup }) {
  const values = setup.split("\n").map((line) => line.slice(line.indexOf(": ") + 2));
  // 4.0.0: an extra comma in a flow collection throws, which hides all else.
  if (values.some((value) => /^\[,|, ,/.test(value))) return ["extra-comma"];
  const scalars = values.flatMap((value) => (value.startsWith("[") ? value.slice(1, -1).split(", ") : [value]));
  const causes = new Set();
  for (const scalar of scalars.filter(differs)) {
    const isNumber = /^\d/.test(scalar);
    const plain = scalar.replace(/🎉|😀/gu, "x");
    // 4.0.0: numbers follow YAML 1.2, so there is no base 60 and octal starts with 0o.
    if (isNumber) causes.add("yaml-1.2-numbers");
    // 4.0.0: dump does not escape astral characters.
    if (plain !== scalar) causes.add("astral-unescaped");
    // 4.0.0: dump quotes a colon only where it must.
    if (!isNumber && plain.includes(":") && differs(plain)) causes.add("colon-unquoted");
  }
  return [...causes];
}
