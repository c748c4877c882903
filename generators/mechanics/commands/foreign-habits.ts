import type { Random } from "../../../harness/core/random.js";
import { INPUT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { type Level, quote } from "../../model.js";

/** Each is a space, a line's end or both in some language, and none separates tokens here. */
const FOREIGN_SPACES = [..."\v\f\r\x1c\x1f\x85\u00a0\u1680\u180e\u2003\u200b\u2028\u202f\u3000\ufeff"];
const FOREIGN_NUMBERS = [
  "1_0",
  "0x1",
  "1e0",
  "1.",
  "١",
  "1L",
  "--1",
  "+-1",
  "NaN",
  "9007199254740993",
  "4294967297",
  "18446744073709551617",
];
const JSON_NUMBERS = [
  "NaN",
  "Infinity",
  "-Infinity",
  "1e400",
  "1e-400",
  "1e0",
  "1.0",
  "10E-1",
  "-0",
  "-0.0",
  "01",
  "+1",
  "1.",
  ".5",
  "1.0000000000000000001",
  "4294967297",
  "true",
];
const JSON_NAMES = [
  '"\\ud83d\ude00"',
  '"\ud83d\\ude00"',
  '"\\ud83d\\ude00"',
  '"\\ude00\\ud83d"',
  '"a\\/b"',
  '"a\\\'b"',
  '"a\\u00zz"',
  '"a\\U0041"',
  '"a\tb"',
  "'a'",
  '"a\u007f"',
];
const LONG = 5000;

/** Input that another language's library reads otherwise than the spec says: its JSON, its numbers, its spaces and its letter case. */
export const foreignHabits: Mechanic = {
  name: "foreign-habits",
  groups: INPUT,
  needs: ["cards"],
  share: 0.5,

  move(draft) {
    const { random } = draft;
    const name = draft.cards.freshName();
    random.several(2, 3, () => {
      if (random.chance(0.45)) return draft.sayMalformed(oddLine(random, random.pick(draft.swarm.examples)));
      const written = random.chance(0.25) ? random.pick(JSON_NAMES) : quote(name);
      draft.sayMalformed(`define ${oddJson(random, written, written !== quote(name))}`);
      if (random.chance(0.4))
        draft.sayMalformed(
          `give 1 ${random.chance(0.5) ? written : written.replace(/\\ud83d|\\ude00/g, (half) => JSON.parse(`"${half}"`))}`,
        );
    });
  },

  finish(draft) {
    const { random, level } = draft;
    if (!level.grid || !random.chance(0.12)) return;
    const space = random.pick([...FOREIGN_SPACES, "\n", "\n", "\n"]);
    const rewrite = random.pick([
      (row: string) => row.replace(" ", space),
      (row: string) => row + space,
      (row: string) => space + row,
    ]);
    draft.refuse({ ...level, grid: level.grid.map(rewrite) } satisfies Level);
  },

  fired: ({ frame }) => frame.error === "invalid card" && !/^[ -~]{0,999}$/.test(frame.line),
  during: ["refused card"],
};

function oddLine(random: Random, line: string): string {
  const space = random.pick(FOREIGN_SPACES);
  return random.pick([
    () => line + space,
    () => space + line,
    () => line.replace(" ", space),
    () => line.replace(/\d+/, random.pick(FOREIGN_NUMBERS)),
    () => line.replace(/\d+/, (digits) => random.pick([digits.padStart(LONG, "0"), "9".repeat(LONG)])),
    // Each of these becomes an ASCII letter when its case is changed.
    () =>
      line.replace(
        RegExp(random.pick(line.match(/[sik]/g) ?? ["s"])),
        (letter) => ({ s: "ſ", i: random.pick(["İ", "ı"]), k: "K" })[letter] ?? letter,
      ),
  ])();
}

/** A plain minion, with one habit in it unless it has an odd name. */
function oddJson(random: Random, name: string, isOddEnough: boolean): string {
  const card = (cost = "1", more = "", keyword = "taunt"): string =>
    `{"name":${name},"type":"minion","cost":${cost},"attack":1,"health":1,"split":0,"text":[{"kind":"keyword","keyword":"${keyword}"}]${more}}`;
  if (isOddEnough) return card();
  const depth = random.pick([20, 1100, LONG]);
  return random.pick([
    () => card(random.pick(JSON_NUMBERS)),
    () => card("1", `,"$schema":${random.pick([...JSON_NUMBERS.slice(0, 4), "9".repeat(LONG)])}`),
    () => card("1", `,"$schema":${"[".repeat(depth)}${"]".repeat(depth)}`),
    () => card("1", random.pick([",", "/**/", ',"cost":2', ',"cost":null', ',"__proto__":{}', ',"\\u0063ost":3'])),
    () => card("1", "", random.pick(["taunt\\n", "\\ntaunt", "taunt\\u0000", "ſ"])),
    () => card().replace(",", `,${random.pick(["\r", "\t", ...FOREIGN_SPACES])}`) + random.pick(["", " x", "{}"]),
  ])();
}
