import type { Random } from "../../../harness/core/random.js";
import { INPUT } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { isNode, type Level } from "../../model.js";

const ODD_NAMES = [
  'Zoë "the" \\ Bold',
  "</script><b>",
  "🐍",
  "Ａ",
  "apple",
  "top",
  "hero0",
  "#1",
  "__proto__",
  "constructor",
  "two  spaces",
  "a/b\u00a0",
  "\ud83d",
  "\u2028line",
  "🐍".repeat(60),
  "Ash (Assembled)",
  "slot 1",
  "-1",
  "a\ufeffb",
];
const TOKEN = /"(?:[^"\\]|\\.)*"|[^ ]+/gs;
const ODD_LINE = /\t| {2}|\\u|[ ,][+-]\d|[ ,#]0\d|^\S*[A-Z]/;

/** The same level and commands, as people and programs really type them. */
export const spelling: Mechanic = {
  name: "spelling",
  groups: INPUT,

  template({ random, cards }) {
    cards.oddNames.push(...random.shuffled(ODD_NAMES).slice(0, 5));
    return false;
  },

  move: (draft) => draft.aside(draft.random.pick(["", " \t", "# a comment", "  #1", "\r", "\ufeff"])),

  finish(draft) {
    const { random } = draft;
    if (random.chance(0.3))
      Object.assign(draft.level, { name: random.pick(ODD_NAMES), $schema: random.pick(["level.schema.json", null]) });
    if (random.chance(0.4)) draft.level = reordered(random, draft.level) as Level;
    draft.level.grid &&= draft.level.grid.map((row) => (random.chance(0.2) ? `\t${row.replaceAll(" ", " \t")} ` : row));
    draft.script = draft.script.map((line) =>
      random.chance(0.5) && line.trim() !== "" ? respell(random, line) : line,
    );
  },

  fired: ({ frame }) => ODD_LINE.test(frame.line),
  during: [
    ...ANY_SEQUENCE,
    "place",
    "define",
    "assemble",
    "undo",
    "save",
    "load",
    "malformed line",
    "refused command",
    "refused card",
  ],
};

/** The same JSON, with the keys of each object in another order. */
function reordered(random: Random, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => reordered(random, item));
  if (!isNode(value)) return value;
  return Object.fromEntries(random.shuffled(Object.keys(value)).map((key) => [key, reordered(random, value[key])]));
}

function respell(random: Random, line: string): string {
  const [command = "", ...rest] = line.startsWith("define ")
    ? ["define", line.slice("define ".length)]
    : (line.match(TOKEN) ?? []);
  const blank = (): string => random.pick([" ", " ", "  ", "\t"]);
  const number = (digits: string): string =>
    random.pick([digits, `+${digits}`, `00${digits}`, digits === "0" ? "-0" : digits]);
  const anyCase = (word: string): string =>
    random.pick([word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]);
  const token = (text: string): string => {
    if (/^\d+(,\d+)?$/.test(text)) return text.replace(/\d+/g, number);
    if (/^#\d+$/.test(text)) return random.pick([text, `#0${text.slice(1)}`]);
    if (/^"[A-Z]/.test(text) && random.chance(0.3)) return `"\\u00${text.charCodeAt(1).toString(16)}${text.slice(2)}`;
    return /^(on|slot|at|top|bottom|hero\d)$/.test(text) ? anyCase(text) : text;
  };
  const margin = (): string => random.pick(["", "", "", " ", "\t", "\r", "\u00a0"]);
  return margin() + anyCase(command) + rest.map((text) => blank() + token(text)).join("") + margin();
}
