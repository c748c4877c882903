import { appendFileSync } from "node:fs";
import { type Card, effect, gridOf, quote, trigger } from "../../generators/model.js";
import type { Case } from "../../harness/core/case.js";
import { Random } from "../../harness/core/random.js";
import { columns } from "../../harness/core/words.js";
import { firstCases, firstSeeds, requestLines } from "../common.js";
import { entryOf, figure, node, requestFile, SIDES, scratchFile } from "./timing.js";

const USUAL = { commands: 30, side: 8, cards: 20, stack: 0 };
const JOBS: [name: string, shape: Partial<typeof USUAL>, cases: number][] = [
  ["usual", {}, 1500],
  ["10 times the script", { commands: 300 }, 100],
  ["10 times the area", { side: 25 }, 200],
  ["10 times the pool", { cards: 200 }, 300],
  ["64 by 64, 8,100 things", { side: 64, stack: 2 }, 8],
];

/** Steps, summons, deaths and an Assemble now and then; every tenth command is `undo`. */
function shaped(seed: number, { commands, side, cards: poolSize, stack }: typeof USUAL): Case {
  const random = new Random(seed, "scale");
  const cards = firstSeeds(poolSize).map(
    (n): Card => ({
      name: `Card ${n}`,
      type: "minion",
      cost: 1,
      attack: 1,
      health: 1,
      split: 1,
      text: [trigger("deathrattle"), effect({ type: "gainArmor", amount: n })],
    }),
  );
  const workshop: Card = {
    name: "Workshop",
    type: "minion",
    cost: 1,
    attack: 1,
    health: 1,
    split: 1,
    text: [trigger("deathrattle"), effect({ type: "assemble", filter: {} })],
  };
  const tile = (): string[] =>
    stack > 0
      ? ["grass", random.pick(["floor", "floor", "rock"])]
      : random.pick([[], [], [], ["grass"], ["rock"], ["baba"]]);
  const cells = firstSeeds(side).map(() => firstSeeds(side).map(tile));
  cells[0] = cells[0].map((_, x) => ["BABA", "IS", "YOU", "ROCK", "IS", "PUSH"].slice(x, x + 1));
  cells[side >> 1][side >> 1].push("baba");
  const round = (n: number): string[] => {
    const name = quote(n % 3 === 0 ? workshop.name : random.pick(cards).name);
    return [
      `summon 0 ${name}`,
      `destroy ${name}`,
      ...random.several(7, 7, () => random.pick(["left", "right", "down"])),
      "undo",
    ];
  };
  return {
    setup: { stockCards: false, chooser: "random", grid: gridOf(cells), cards: [...cards, workshop] },
    script: firstSeeds(commands / 10).flatMap(round),
  };
}

export async function scaling(): Promise<void> {
  const rows: string[][] = [["job", ...SIDES.flatMap((side) => [`${side}: ms a case`, `${side}: peak MB`])]];
  for (const [name, shape, cases] of JOBS) {
    const file = requestFile(
      "scale",
      firstSeeds(cases).map((seed) => shaped(seed, { ...USUAL, ...shape })),
    );
    const row = [name];
    for (const side of SIDES) {
      const { cpuSeconds, peakMegabytes } = node([entryOf(side), "batch"], file);
      row.push(figure((1000 * cpuSeconds) / cases), figure(peakMegabytes));
    }
    rows.push(row);
  }
  console.log(columns(rows));
}

/** The same 10,000 generated cases, once and ten times over. */
export async function engineMemory(): Promise<void> {
  const lines = requestLines(await firstCases(10_000));
  const file = scratchFile("repeated.jsonl", "");
  for (const times of [1, 10]) {
    for (let left = times === 1 ? 1 : times - 1; left > 0; left--) appendFileSync(file, lines);
    const { peakMegabytes } = node([entryOf("b"), "batch"], file);
    console.log(`engine-b's peak memory over ${figure(times * 10_000)} cases: ${figure(peakMegabytes)} MB`);
  }
}
