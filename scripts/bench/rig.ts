import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIFFRIG, firstCases, GAME } from "../common.js";
import { type Cost, entryOf, figure, medians, node, outFolder, requestFile, SIDES, scratchFile } from "./timing.js";

const SEEDS = 2000;

function run(seeds: number, flags: string[] = [], nodeFlags: string[] = []): Cost {
  const cost = node([
    ...nodeFlags,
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
  const { compared, exitCode } = JSON.parse(cost.stdout);
  if (compared !== seeds || exitCode !== 0) throw new Error(`the run did not agree on ${seeds} seeds`);
  return cost;
}

/** The CPU time of a run, against that of its engines alone on the same cases. */
export async function throughput(): Promise<void> {
  const cases = await firstCases(SEEDS);
  const file = requestFile("generated", cases);
  const { route } = GAME;
  const played = cases.flatMap((one, i) => (route && (i + 1) % route.every === 0 ? [route.adapt(one)] : []));
  const result = await medians(async () => {
    const [a, b] = SIDES.map((side) => node([entryOf(side), "batch"], file).cpuSeconds);
    let alone = a + b;
    for (const { setup, script } of played) {
      const [level, input] = [
        scratchFile("level.json", JSON.stringify(setup)),
        scratchFile("script.txt", script.join("\n")),
      ];
      for (const side of SIDES) alone += node([entryOf(side), "play", level], input).cpuSeconds;
    }
    const [one, two] = ["1", "2"].map((jobs) => run(SEEDS, ["--jobs", jobs]));
    const whole = ({ cpuSeconds, childSeconds }: Cost): number => cpuSeconds + childSeconds;
    const [msA, msB] = [a, b].map((seconds) => (1000 * seconds) / SEEDS);
    return {
      cpu: whole(one) / alone,
      rate: SEEDS / one.seconds,
      main: two.mainSeconds / whole(two),
      msA,
      msB,
      ratio: a / b,
    };
  });
  console.log(
    `CPU time of a run against its engines alone: ${figure(result.cpu)} times (${figure(result.rate)} seeds/s)`,
  );
  console.log(`the main thread's share of a run's CPU time, with --jobs 2: ${figure(100 * result.main)}%`);
  console.log(
    `engine-b against engine-a through batch: ${figure(result.ratio)} times (${figure(result.msB)} against ${figure(result.msA)} ms of CPU a case)`,
  );
}

/** The default run, against that of another checkout's built rig, which `RELEASED` names. */
export async function againstRelease(): Promise<void> {
  const released = process.env.RELEASED;
  if (!released) throw new Error("set RELEASED to a built checkout of the release to compare with");
  const rateOf = (rig: string): number => {
    const cost = node([rig, "run", "--json", ...outFolder()]);
    const { compared, exitCode } = JSON.parse(cost.stdout);
    if (exitCode !== 0) throw new Error(`${rig}: the run was not green`);
    return compared / (cost.cpuSeconds + cost.childSeconds);
  };
  const result = await medians(async () => {
    const [own, old] = [DIFFRIG, join(released, "dist/bin/diffrig.js")].map(rateOf);
    return { own, old, ratio: own / old };
  });
  console.log(
    `seeds in a CPU second, against the release: ${figure(result.ratio)} times (${figure(result.own)} against ${figure(result.old)})`,
  );
}

export async function startUp(): Promise<void> {
  const result = await medians(async () => {
    const [bare, rig] = [node(["-e", "0"]).seconds, run(1).seconds];
    return { bare, rig, ratio: rig / bare };
  });
  console.log(
    `run --seeds 1 against node -e 0: ${figure(result.ratio)} times (${figure(1000 * result.rig)} against ${figure(1000 * result.bare)} ms)`,
  );
}

/** Each thread collects its garbage every second, and notes how much is left. */
const HEAP_PROBE = (log: string): string => `
  const { threadId } = require("worker_threads");
  require("v8").setFlagsFromString("--expose-gc");
  const collect = require("vm").runInNewContext("gc");
  if (!process.argv[1]?.endsWith("host.js")) setInterval(() => {
    collect();
    require("fs").appendFileSync(${JSON.stringify(log)}, threadId + " " + process.memoryUsage().heapUsed + "\\n");
  }, 1000).unref();`;

/** The live heap of all the rig's threads, a tenth of the way through a run and at its end. The queues keep that to minutes. */
export async function rigMemory(): Promise<void> {
  const seeds = 500_000;
  const log = scratchFile("heap.txt", "");
  process.env.NODE_OPTIONS = `-r ${scratchFile("heap.cjs", HEAP_PROBE(log))}`;
  run(seeds, ["--game", join(import.meta.dirname, "queues.mjs"), "--jobs", "1"]);
  process.env.NODE_OPTIONS = "";
  const samples = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  const threads = [...new Set(samples.map(([thread]) => thread))].map((id) =>
    samples.filter(([thread]) => thread === id),
  );
  // The least of ten samples, since the cases under way come and go.
  const heapAt = (share: number): number =>
    threads.reduce(
      (sum, own) =>
        sum +
        Math.min(
          ...own
            .slice(0, Math.ceil(own.length * share))
            .slice(-10)
            .map(([, bytes]) => bytes),
        ),
      0,
    ) /
    2 ** 20;
  console.log(
    `the rig's live heap: ${figure(heapAt(0.1))} MB after ${figure(seeds / 10)} seeds, and ${figure(heapAt(1))} MB after ${figure(seeds)}`,
  );
}
