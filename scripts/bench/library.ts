import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { STEPS } from "../../generators/model.js";
import type { Case } from "../../harness/core/case.js";
import { Random } from "../../harness/core/random.js";
import { filesIn, readCase } from "../../harness/files/cases.js";
import { ENGINES, type Side } from "../../spellgrid/engines.js";
import { figure, medians } from "./timing.js";

/** The part of docs/spec/library.md that is timed. */
interface Game {
  step(direction: string): void;
  summon(player: number, name: string): void;
  give(player: number, name: string): void;
  play(name: string): void;
  end(): void;
  status(): string;
  frame(): string;
}
type NewGame = (level: unknown) => Game;

const ROUND_MS = 600;
const MINIONS = [
  "Haunted Creeper",
  "Harvest Golem",
  "Acolyte of Pain",
  "Armorsmith",
  "Frothing Berserker",
  "Unstable Ghoul",
  "Imp Gang Boss",
  "Leper Gnome",
  "Baron Rivendare",
  "Knife Juggler",
  "Cult Master",
  "Imp Master",
];
const TABLE = { chooser: "random", players: [0, 1].map(() => ({ armor: 999, deck: Array(5).fill("Wisp") })) };

async function load(side: Side): Promise<NewGame> {
  return (await import(pathToFileURL(join(ENGINES[side].root, ENGINES[side].code, "index.js")).href)).newGame;
}

/** `work` gives how many units it did, and a game whose last frame both engines must share. */
async function compare(
  title: string,
  unit: string,
  work: (newGame: NewGame) => [units: number, last: Game],
): Promise<void> {
  const [a, b] = [await load("a"), await load("b")];
  if (work(a)[1].frame() !== work(b)[1].frame()) throw new Error(`${title}: the engines did different work`);
  const rate = (newGame: NewGame): number => {
    const startedAt = performance.now();
    let units = 0;
    while (performance.now() - startedAt < ROUND_MS) units += work(newGame)[0];
    return (1000 * units) / (performance.now() - startedAt);
  };
  const result = await medians(async () => {
    const rates = { a: rate(a), b: rate(b) };
    return { ...rates, ratio: rates.b / rates.a };
  });
  console.log(
    `engine-b against engine-a, ${title}: ${figure(result.ratio)} times (${figure(result.b)} against ${figure(result.a)} ${unit}/s)`,
  );
}

/** Twenty games of five rounds: fill both rows with stock minions, hit them all twice, end the turn, and clear the table twice. */
export function cardSequences(): Promise<void> {
  const random = new Random(1, "bench");
  const games = random.several(20, 20, () =>
    random.several(5, 5, () => random.several(8, 8, () => random.pick(MINIONS))),
  );
  return compare("card Sequences through the library", "Sequences", (newGame) => {
    let sequences = 0;
    const played = games.map((rounds) => {
      const game = newGame(TABLE);
      for (const [round, minions] of rounds.entries()) {
        for (const [i, name] of minions.entries()) game.summon(i % 2, name);
        for (const spell of ["Whirlwind", "Hellfire", "Twisting Nether", "Twisting Nether"]) {
          game.give(round % 2, spell);
          game.play(spell);
        }
        game.end();
        sequences += minions.length + 5;
      }
      return game;
    });
    return [sequences, played[played.length - 1]];
  });
}

/** The cases of a folder, such as `diffrig import keke` writes; or else walks on one small level. */
export async function gridSteps(folder?: string): Promise<void> {
  const random = new Random(1, "bench");
  const grid = [
    "BABA IS YOU . ROCK IS PUSH .",
    "WALL IS STOP . LAVA IS SINK .",
    "wall wall wall wall wall wall wall wall",
    ". baba . rock . lava . .",
    ". . rock . . . wall .",
    ". FLAG . IS . . . flag",
  ];
  const walks = random.several(
    50,
    50,
    (): Case => ({ setup: { stockCards: false, grid }, script: random.several(25, 25, () => random.pick(STEPS)) }),
  );
  const cases =
    folder === undefined
      ? walks
      : ((await Promise.all(filesIn(folder, ".json").map((file) => readCase(file)))) as Case[]);
  await compare("grid steps through the library, loading included", "steps", (newGame) => {
    let steps = 0;
    const played = cases.map(({ setup, script }) => {
      const game = newGame(setup);
      for (let i = 0; i < script.length && game.status() === "playing"; i++, steps++) game.step(script[i]);
      return game;
    });
    return [steps, played[played.length - 1]];
  });
}
