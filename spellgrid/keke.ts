import { z } from "zod";
import { gridOf, LIMITS } from "../generators/model.js";
import type { Case } from "../harness/core/case.js";
import { check } from "../harness/files/json.js";

const OBJECTS = {
  b: "baba",
  s: "skull",
  f: "flag",
  o: "floor",
  a: "grass",
  l: "lava",
  r: "rock",
  w: "wall",
  k: "keke",
  g: "goop",
  v: "love",
};
const WORDS = ["SINK", "IS", "YOU", "WIN", "DEFEAT", "PUSH", "STOP", "MOVE", "HOT", "MELT"];
const TILES = new Map<string, string[]>([
  [".", []],
  [" ", []],
  ...Object.entries(OBJECTS).flatMap(([letter, noun]): [string, string[]][] => [
    [letter, [noun]],
    [letter.toUpperCase(), [noun.toUpperCase()]],
  ]),
  ...WORDS.map((word, digit): [string, string[]] => [String(digit), [word]]),
]);
const MOVES = new Map(Object.entries({ u: "up", d: "down", l: "left", r: "right", s: "wait" }));

const levelSet = z.object({ levels: z.array(z.unknown()) });
const kekeLevel = z.object({
  id: z.union([z.number(), z.string()]),
  name: z.string().nullish(),
  author: z.string().nullish(),
  ascii: z.string(),
  solution: z.string().nullish(),
});

export type Imported = { id: string; case: Case } | { id: string; skipped: string };

/** A level set of the Keke competition as cases, each with the level's solution as its script. */
export function importKeke(json: unknown, file: string): Imported[] {
  const taken = new Set<string>();
  return check(json, levelSet, file).levels.map((entry, i): Imported => {
    const parsed = kekeLevel.safeParse(entry);
    if (!parsed.success)
      return {
        id: `at index ${i}`,
        skipped: `${parsed.error.issues[0].path.join(".")}: ${parsed.error.issues[0].message}`,
      };
    const { name, author, ascii, solution } = parsed.data;
    const id = String(parsed.data.id);
    const rows = ascii.trim().split(/\r?\n/);
    const inner = rows.slice(1, -1).map((row) => [...row.slice(1, -1)]);
    const moves = [...(solution ?? "").replace(/\s/g, "").toLowerCase()];
    const skipped = idFault(id, taken) ?? gridFault(rows, inner) ?? unknown("solution", "move", moves, MOVES);
    if (skipped) return { id, skipped };
    taken.add(id);
    const grid = gridOf(inner.map((row) => row.map((character) => TILES.get(character) ?? [])));
    const source = `Keke level ${id}${author ? `, by ${author}` : ""}`;
    const script = moves.map((move) => MOVES.get(move) ?? "");
    return {
      id,
      case: {
        setup: { name: name || `Keke ${id}`, stockCards: false, grid },
        script,
        origin: { game: "spellgrid", source },
      },
    };
  });
}

function idFault(id: string, taken: Set<string>): string | undefined {
  if (taken.has(id)) return "id: an earlier level has it too";
  return /^\w[\w.-]{0,99}$/.test(id) ? undefined : "id: cannot be a file's name";
}

function gridFault(rows: string[], inner: string[][]): string | undefined {
  const [top, bottom] = [rows[0], rows[rows.length - 1]];
  if (rows.some(({ length }) => length !== top.length)) return "ascii: its rows differ in length";
  if (inner.length === 0 || !/^_+$/.test(top + bottom) || !rows.every((row) => /^_.+_$/.test(row)))
    return "ascii: it is not a grid inside a border of _";
  if (inner.length > LIMITS.side || inner[0].length > LIMITS.side) return `ascii: a side is longer than ${LIMITS.side}`;
  return unknown("ascii", "tile", inner.flat(), TILES);
}

function unknown(
  field: string,
  noun: string,
  characters: string[],
  known: ReadonlyMap<string, unknown>,
): string | undefined {
  const odd = characters.find((character) => !known.has(character));
  return odd === undefined ? undefined : `${field}: ${JSON.stringify(odd)} is no ${noun} that SpellGrid has`;
}
