import { SIDES } from "../../harness/core/case.js";
import { shellWord } from "../../harness/core/words.js";
import spellGrid from "../../spellgrid/game.js";
import { DIFFRIG, firstSeeds, generator } from "../common.js";
import { entryOf, figure, medians, node, outFolder, requestFile, scratchFile } from "./timing.js";

const SEEDS = 5000;
const PER_CASE_SEEDS = 25;
const PLAY_EVERY = 200;
const CORES = 2;

async function runSeconds(seeds: number, ...flags: string[]): Promise<number> {
  const { seconds, stdout } = node([
    DIFFRIG,
    "run",
    "--seeds",
    String(seeds),
    "--relations",
    "0",
    "--json",
    ...outFolder(),
    ...flags,
  ]);
  const { compared, exitCode } = JSON.parse(stdout);
  if (compared !== seeds || exitCode !== 0) throw new Error(`the run did not agree on ${seeds} seeds`);
  return seconds;
}

/** The rig against per-case start, and against the bound that the engines' own CPU time sets. */
export async function throughput(): Promise<void> {
  const cases = firstSeeds(SEEDS).map(generator());
  const file = requestFile("generated", cases);
  const played = cases.filter((_, i) => (i + 1) % PLAY_EVERY === 0).map((one) => spellGrid.asPlayed?.(one) ?? one);
  const perCase = SIDES.flatMap((side) => [
    `--${side}`,
    `${shellWord(process.execPath)} ${shellWord(entryOf(side))} play {setup}`,
  ]);
  const result = await medians(async () => {
    const [a, b] = [node([entryOf("a"), "batch"], file), node([entryOf("b"), "batch"], file)];
    let playCpu = 0;
    for (const { setup, script } of played) {
      const [level, input] = [
        scratchFile("level.json", JSON.stringify(setup)),
        scratchFile("script.txt", script.join("\n")),
      ];
      for (const side of SIDES) playCpu += node([entryOf(side), "play", level], input).cpuSeconds;
    }
    const rate = SEEDS / (await runSeconds(SEEDS));
    const slowRate = PER_CASE_SEEDS / (await runSeconds(PER_CASE_SEEDS, ...perCase));
    const boundOf = (cpuSeconds: number): number => SEEDS / (cpuSeconds / CORES);
    const batchCpu = a.cpuSeconds + b.cpuSeconds;
    const ms = (seconds: number): number => (1000 * seconds) / SEEDS;
    return {
      rate,
      slowRate,
      gain: rate / slowRate,
      share: rate / boundOf(batchCpu + playCpu),
      batchShare: rate / boundOf(batchCpu),
      a: ms(a.cpuSeconds),
      b: ms(b.cpuSeconds),
      ratio: a.cpuSeconds / b.cpuSeconds,
    };
  });
  console.log(
    `run against per-case start: ${figure(result.gain)} times (${figure(result.rate)} against ${figure(result.slowRate)} cases/s)`,
  );
  console.log(
    `run against the engines' CPU bound: ${figure(100 * result.share)}% (${figure(100 * result.batchShare)}% if their play runs are left out of the bound)`,
  );
  console.log(
    `engine-b against engine-a through batch: ${figure(result.ratio)} times (${figure(result.b)} against ${figure(result.a)} ms of CPU a case)`,
  );
}

export async function startUp(): Promise<void> {
  const result = await medians(async () => {
    const [bare, rig] = [node(["-e", "0"]).seconds, await runSeconds(1)];
    return { bare, rig, ratio: rig / bare };
  });
  console.log(
    `run --seeds 1 against node -e 0: ${figure(result.ratio)} times (${figure(1000 * result.rig)} against ${figure(1000 * result.bare)} ms)`,
  );
}

/** Peak memory of the rig's own process. Tiny cases, so that half a million fit in a few minutes. */
export async function rigMemory(): Promise<void> {
  for (const seeds of [50_000, 500_000]) {
    const { peakMegabytes, stdout } = node([
      DIFFRIG,
      "run",
      "--seeds",
      String(seeds),
      "--size",
      "tiny",
      "--json",
      ...outFolder(),
    ]);
    console.log(`the rig's peak memory at ${figure(JSON.parse(stdout).compared)} seeds: ${figure(peakMegabytes)} MB`);
  }
}
