import { dice } from "./dice.js";

const OBJECTS = "baba rock key door";
const NOUNS = "BABA BABA ROCK ROCK KEY KEY DOOR DOOR TEXT ALL";
const THEMES = [
  "YOU PUSH PULL STOP MOVE WEAK OPEN SHUT FLOAT SHIFT FALL SINK HOT MELT DEFEAT WIN",
  "YOU PUSH PULL STOP MOVE MOVE WEAK WEAK",
  "YOU PUSH PULL STOP MOVE MOVE OPEN OPEN SHUT SHUT FLOAT WEAK",
  "SHIFT SHIFT SHIFT PUSH PULL STOP WEAK OPEN SHUT FLOAT FALL",
];
const WIDTH = 10;

/** A crowded yard above rows of sentences, some with conditions and stacks, and a walk through it. */
export function randomGrid(seed: number, length = 10) {
  const { below, pick, word, many } = dice(seed);
  const properties = pick(THEMES);
  const sometimes = (chance: number, words: string) => (below(chance) === 0 ? `${words} ` : "");
  const noun = () => sometimes(8, "NOT") + word(NOUNS);
  const predicate = () => sometimes(12, "NOT") + word(below(14) === 0 ? NOUNS : properties);
  const lonely = () => sometimes(7, pick(["LONELY", "NOT LONELY", "NOT NOT LONELY"]));
  const on = () => sometimes(5, `${sometimes(3, "NOT")}ON ${sometimes(3, `${noun()} AND`)}${noun()}`);
  const ending = () => (below(8) === 0 ? `HAS ${noun()}` : `IS ${sometimes(2, `${predicate()} AND`)}${predicate()}`);
  const anyWord = () => word(`${NOUNS} ${properties} IS AND NOT ON LONELY`);
  const sentence = () =>
    `${lonely()}${noun()} ${on()}${ending()}`.split(" ").map((one) => (below(12) === 0 ? `${anyWord()}+${one}` : one));
  const thing = () => `${below(12) === 0 ? anyWord() : word(OBJECTS)}:${word("up right down left")}`;
  const yard = many(4, () => many(WIDTH, () => many(pick([0, 0, 0, 1, 1, 2, 3]), thing).join("+") || "."));
  const rows = [...yard, ["BABA", "IS", "YOU"], ...many(4 + below(5), sentence)];
  const grid = rows.map((row) => [...row, ...many(WIDTH, () => ".")].slice(0, WIDTH).join(" "));
  return {
    setup: { stockCards: false, grid, gridRules: word("spellgrid original original") },
    script: many(length, () => word("up right down left wait")),
  };
}
