// GRID-4, GRID-5, GRID-11 and ORIG-6, written down from the spec with no thought for speed.

export interface Rule {
  /** "LONELY", "NOT LONELY" or "". */
  lonely: string;
  subject: string;
  /** "ON", "NOT ON" or "". */
  on: string;
  onSubjects: string[];
  verb: string;
  ending: string;
}

const NOUNS = "BABA|BOX|DOOR|FLAG|FLOOR|GOOP|GRASS|KEKE|KEY|LAVA|LOVE|ROCK|SKULL|WALL|WATER|MINION|TEXT|ALL";
const PROPERTIES = "YOU|WIN|STOP|PUSH|PULL|SINK|HOT|MELT|DEFEAT|DOUBLE|MOVE|WEAK|OPEN|SHUT|FLOAT|SHIFT|FALL";
const term = (words: string) => `(?:NOT )*(?:${words}) `;
const terms = (words: string) => `(${term(words)}(?:AND ${term(words)})*)`;
const SUBJECTS = terms(`${NOUNS}|DEATHRATTLE|BATTLECRY`);
const PREDICATES = terms(`${NOUNS}|DEATHRATTLE|BATTLECRY|${PROPERTIES}`);
const SENTENCE = new RegExp(
  `^(${term("LONELY")})?${SUBJECTS}(?:(${term("ON")})${SUBJECTS})?(?:IS ${PREDICATES}|HAS ${SUBJECTS})`,
);

const plain = (written = "") => written.replaceAll("NOT NOT ", "").trim();

export function ruleText({ lonely, subject, on, onSubjects, verb, ending }: Rule) {
  return [lonely, subject, on, onSubjects.join(" AND "), verb, ending].filter((part) => part !== "").join(" ");
}

/** Each word of the text is followed by a space. */
function sentences(text: string): Rule[] {
  if (text === "") return [];
  const match = SENTENCE.exec(text);
  if (!match) return sentences(text.slice(text.indexOf(" ") + 1));
  const [whole, lonely, subjects, on, after, predicates, holdings] = match;
  const endings = (predicates ?? holdings).split("AND ");
  const shared = {
    lonely: plain(lonely),
    on: plain(on),
    onSubjects: [...new Set(after?.split("AND ").map(plain))].sort(),
    verb: predicates ? "IS" : "HAS",
  };
  const rules = subjects
    .split("AND ")
    .flatMap((subject) => endings.map((ending) => ({ ...shared, subject: plain(subject), ending: plain(ending) })));
  return [...rules, ...sentences(text.slice(whole.length - endings[endings.length - 1].length))];
}

function readRun(run: string[][], original: boolean): Rule[] {
  const distinct = run.map((stack) => [...new Set(stack)]);
  const isReadWhole = original && distinct.reduce((count, stack) => count * stack.length, 1) <= 256;
  const stacks = isReadWhole ? distinct : run.map((stack) => stack.slice(-1));
  const readings = stacks.reduce(
    (texts, stack) => texts.flatMap((text) => stack.map((word) => `${text}${word} `)),
    [""],
  );
  const most = new Map<string, Rule[]>();
  for (const rules of readings.map(sentences)) {
    for (const text of rules.map(ruleText)) {
      const same = rules.filter((rule) => ruleText(rule) === text);
      if (same.length > (most.get(text)?.length ?? 0)) most.set(text, same);
    }
  }
  return [...most.values()].flat();
}

/** From the words of each tile, oldest first, to each rule as often as the grid spells it. */
export function readRules(rows: string[][][], original: boolean): Rule[] {
  const columns = rows[0].map((_, x) => rows.map((row) => row[x]));
  const runs: string[][][] = [[]];
  for (const stack of [...rows, ...columns].flatMap((line) => [...line, []])) {
    if (stack.length === 0) runs.push([]);
    else runs[runs.length - 1].push(stack);
  }
  return runs.flatMap((run) => readRun(run, original));
}
