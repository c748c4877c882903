import { checkedChoice, generateOptions, replayFlags } from "../core/choices.js";
import { badInput } from "../core/errors.js";
import type { EngineOptions, GeneratorOptions } from "../core/options.js";
import { type Seeds, seedCount } from "../core/seeds.js";
import { commandLine } from "../core/site.js";
import { seedCountOrList, wholeNumber } from "../core/values.js";
import { count, indent } from "../core/words.js";
import { loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { filesIn, readCase } from "../files/cases.js";
import { siteHere } from "../files/project.js";
import { ExcuseMeter, FINDINGS_A_BUG } from "../measure/excuses.js";
import { lapsedAmong, plantedBugs } from "../measure/planted.js";
import { PowerMeter } from "../measure/power.js";
import { measureReach } from "../measure/reach.js";
import { drawSet, measureSet } from "../measure/together.js";
import { excusesText, powerText, togetherText } from "../reports/power.js";
import { reachText } from "../reports/reach.js";
import { plainSeeds } from "../run/sources.js";
import {
  AS_JSON,
  GAME,
  GENERATOR,
  LIMITS,
  option,
  repeated,
  SHRINK_TIME,
  SUBJECT,
  type Subcommand,
} from "./options.js";
import { print } from "./output.js";
import { progressBar } from "./progress.js";

type MeasureFlags = EngineOptions & GeneratorOptions & { json?: boolean };

const SEEDS = { alone: 2000, together: 600 };

export const reach: Subcommand = {
  usage: "reach",
  description: "count what the generators reach, and list what they never do",
  examples: ["reach --seeds 10k", "reach --focus weak", "reach --only widened-grid --json"],
  options: [
    option("--seeds <n|list>", "seeds 1 to n, or a list", seedCountOrList).default({ first: 1, last: 2000 }, "2000"),
    [AS_JSON, ...SUBJECT],
  ],
  async action(flags: MeasureFlags & { seeds: Seeds }) {
    const rig = await new EngineChoices(await loadGame(flags.game), flags).rig();
    const choice = await checkedChoice(rig.game, flags);
    const source = plainSeeds(flags.seeds, choice);
    const bar = await progressBar("seeds", seedCount(flags.seeds));
    const { report, failing } = await measureReach(rig, source, bar.update).finally(bar.clear);
    print(flags.json ? JSON.stringify(report) : reachText(report, generateOptions(rig.game, choice).focus));
    if (failing.length === 0) return;
    const failed = `${count(failing.length, "seed")} failed and went uncounted`;
    console.error(`${failed}; the first is ${failing[0]}. "diffrig run" reports them.`);
    process.exitCode = 1;
  },
};

interface PowerFlags extends MeasureFlags, Partial<Record<"seeds" | "shrinkTime" | "together", number>> {
  starts: number;
  sets: number;
  set?: string;
  corpus?: string;
  list?: boolean;
  suspects?: boolean;
  excuses?: boolean;
}

const SEEDS_HELP = `the most seeds from one start (default: ${SEEDS.alone}, or ${SEEDS.together} with --together)`;

export const power: Subcommand = {
  usage: "power [bug...]",
  description: "measure how well the rig finds, shrinks and groups planted bugs",
  examples: ["power barons-stack --starts 3", "power --set practice --starts 1", "power --together 5", "power --list"],
  options: [
    option("--starts <n>", "how many starting seeds", wholeNumber(1, 100)).default(10),
    option("--seeds <n>", SEEDS_HELP, wholeNumber(1, 100_000)),
    option("--plant <bug>", "the same as naming the bug", repeated),
    option("--set <name>", "take the bugs of this folder inside each engine's bugs"),
    option("--corpus <dir>", "try the cases of this corpus, in place of seeds").conflicts([
      "together",
      "excuses",
      "seeds",
    ]),
    option("--suspects", "also tell how often the suspects name a bug's file and function"),
    option("--list", "only list the planted bugs"),
    option("--together <k>", "plant k random bugs at once, and measure the groups", wholeNumber(1, 50)),
    option("--sets <n>", "how many such runs", wholeNumber(1, 1000)).default(20),
    option("--excuses", "file each bug, commit each other one after it, and measure what is excused").conflicts(
      "together",
    ),
    [AS_JSON, SHRINK_TIME, ...GENERATOR, ...LIMITS, GAME],
  ],
  action: (names: string[], { plant = [], ...flags }: PowerFlags) => measurePower([...names, ...plant], flags),
};

async function measurePower(names: string[], flags: PowerFlags): Promise<void> {
  const choices = new EngineChoices(await loadGame(flags.game), flags);
  const rig = await choices.rig();
  const planted = await plantedBugs(rig, choices, names, flags.set);
  const lines = planted.map(({ name, engine, rule, description }) => `${name} (${engine}, ${rule}): ${description}`);
  if (flags.list) return print(lines.join("\n"));
  const lapsed = lapsedAmong(rig, planted).map(({ bug, problem }) => `${bug.name} (${bug.engine}): ${problem}`);
  if (lapsed.length > 0) {
    const mend = commandLine(siteHere(), "replant", ...replayFlags({ game: flags.game }));
    throw badInput(`these planted bugs no longer apply:\n${indent(lapsed.join("\n"))}\nCarry them over: ${mend}`);
  }
  // A bug that both engines have is there to prove an oracle. It is too easy to find to say anything of the generators.
  const counted = planted.filter((bug) => !bug.equivalent && (!bug.oracle || names.length > 0));
  const equivalent = planted.flatMap((bug) => (bug.equivalent ? [{ bug: bug.name, reason: bug.equivalent }] : []));
  const uncounted = equivalent.map(({ bug, reason }) => `Not counted, ${bug}: ${reason}`);
  if (counted.length === 0) throw badInput(["there is no planted bug to measure", ...uncounted].join("\n"));

  const cases =
    flags.corpus === undefined
      ? undefined
      : await Promise.all(filesIn(flags.corpus, ".json", { recursive: true }).map((file) => readCase(file, rig.game)));
  const {
    together: size,
    shrinkTime: shrinkMs,
    seeds = cases?.length ?? (size ? SEEDS.together : SEEDS.alone),
  } = flags;
  const starts = cases ? 1 : flags.starts;
  const show = (json: object, text: string): void => print(flags.json ? JSON.stringify(json) : text);
  if (size) {
    const numbers = Array.from({ length: flags.sets }, (_, i) => i + 1);
    const sets = await inTurn("sets", numbers, async (n) =>
      measureSet(rig, await drawSet(rig, counted, size, n), { ...flags, seeds }),
    );
    return show({ sets }, togetherText(sets));
  }
  const options = await checkedChoice(rig.game, flags);
  const meter = new PowerMeter(rig, { options, starts, mostSeeds: seeds, shrinkMs, cases, suspects: flags.suspects });
  if (flags.excuses) {
    const excuses = new ExcuseMeter(rig, { ...flags, seeds: undefined });
    const filing = inTurn("bugs", counted, async (bug) => excuses.file(bug, await meter.seedsOf(bug, FINDINGS_A_BUG)));
    const filed = (await filing.finally(() => meter.close())).filter((one) => one !== undefined);
    const bugs = await inTurn("later commits", filed, (one) => excuses.measure(one, filed));
    return show({ bugs }, excusesText(bugs));
  }
  const bugs = await inTurn("bugs", counted, (bug) => meter.measure(bug)).finally(() => meter.close());
  show({ bugs, equivalent }, [powerText(bugs, seeds), ...uncounted].join("\n"));
  if (bugs.some((bug) => bug.seeds.includes(null))) process.exitCode = 1;
}

async function inTurn<T, R>(unit: string, items: readonly T[], measure: (item: T) => Promise<R>): Promise<R[]> {
  const bar = await progressBar(unit, items.length);
  const results: R[] = [];
  for (const item of items) {
    bar.update(results.length);
    results.push(await measure(item));
  }
  bar.clear();
  return results;
}
