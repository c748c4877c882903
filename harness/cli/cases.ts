import { type Command, Option } from "commander";
import { textAt } from "../core/case.js";
import { replayFlags } from "../core/engine-choice.js";
import { restored } from "../core/failure.js";
import { DEFAULTS, type ProgressEvent, type ReplayOptions, type ShrinkOptions } from "../core/options.js";
import type { Replayed } from "../core/result.js";
import type { Seeds } from "../core/seeds.js";
import * as values from "../core/values.js";
import { count, indent, visible } from "../core/words.js";
import { CASE_FORMAT } from "../files/cases.js";
import { commandLine } from "../reports/advice.js";
import { allEngines, commandText } from "../reports/failure-text.js";
import { block, diagnosisText, shrunkText, verdictLine } from "../reports/terminal.js";
import * as cli from "./options.js";
import { isOutputLost } from "./output.js";

type Flags<Options> = Omit<Options, "case"> & { json?: boolean };

const oneCase = (): Promise<typeof import("../run/one-case.js")> => import("../run/one-case.js");
const subjectOf = (source: string): string => (/^\d+$/.test(source) ? `Seed ${source}` : source);

export function addGen(program: Command): void {
  const command = cli.subcommand(program, "gen", "print generated cases, one JSON line each", [
    "gen 137 > case.json",
    "gen 1..300 --size tiny | my-engine batch",
  ]);
  command.argument("<seeds>", "one seed, or a list such as 3,17,40..50", cli.parser(values.seedList));
  cli
    .withOptions(command, cli.generatorOptions(), cli.gameOptions())
    .action(async (seeds: Seeds, flags: Flags<ReplayOptions>) => {
      for await (const generated of (await oneCase()).generatedCases(seeds, flags)) {
        // The caller has just given the options, and a line is the same for any flags that make the same case.
        const origin = { ...generated.origin, options: undefined };
        const line = JSON.stringify({ id: origin.seed, format: CASE_FORMAT, ...generated, origin });
        await new Promise((resolve) => process.stdout.write(`${line}\n`, resolve));
        if (isOutputLost()) break;
      }
    });
}

export function addReplay(program: Command): void {
  const command = cli.subcommand(program, "replay <seed-or-file...>", "run cases, and print each verdict and diff", [
    "replay diffrig-out/137/case.json",
    "replay 137 --plant stale-token-position --frames",
    "replay tests/regressions/*.json",
  ]);
  const own = [
    new Option("--frames", "print every frame"),
    new Option("--no-relations", "leave the relations out"),
    cli.jsonOption(),
  ];
  cli
    .withOptions(command, own, cli.engineOptions(), cli.generatorOptions(), cli.gameOptions())
    .action(async (given: string[], flags: Flags<ReplayOptions> & { frames?: boolean }) => {
      const { replayCase, sourcesIn } = await oneCase();
      for (const source of sourcesIn(given)) {
        const { game: _, ...replayed } = await replayCase({ ...flags, case: source });
        if (flags.frames && !flags.json) console.log(framesText(replayed));
        console.log(flags.json ? JSON.stringify(replayed) : replayText(subjectOf(source), replayed));
        process.exitCode ||= replayed.exitCode;
      }
    });
}

function replayText(
  subject: string,
  { case: { script }, engines, answers, failure, later, discarded }: Replayed,
): string {
  if (discarded) return `${subject}: the game discards this case`;
  const how =
    "error" in answers[0]
      ? `${answers.length === 2 ? "both" : "all"} refuse the setup`
      : count(script.length, "command");
  if (!failure) return `${subject}: the engines agree (${how})`;
  const again = later.slice(0, 3).map((other) => `${verdictLine("It also", restored(other))}\n`);
  const first = restored(failure);
  return `${verdictLine(subject, first)}\n\n${block(commandText(engines, first))}\n${again.join("")}`;
}

/** Each frame once if the engines agree on it, and otherwise each engine's. */
function framesText({ case: { script }, engines, answers }: Replayed): string {
  const frames = ["start", ...script.map((_, i) => `command ${i + 1}`)].flatMap((label, index) => {
    const texts = answers.map((answer) => textAt(answer, index));
    const shown =
      new Set(texts).size === 1 ? [[allEngines(engines), texts[0]]] : texts.map((text, i) => [engines[i], text]);
    return shown.map(([who, text]) => `${label}, ${who}:\n${indent(text)}\n`);
  });
  return visible(frames.join("\n"));
}

export function addShrink(program: Command): void {
  const shrink = cli.subcommand(
    program,
    "shrink <seed-or-file>",
    "write the smallest case that still fails the same way",
    ["shrink 137", "shrink big-case.json --shrink-time 2m --out small"],
  );
  shrink.addOption(new Option("--out <dir>", "write NAME/case.json in this folder").default(DEFAULTS.out));
  const explain = cli.subcommand(
    program,
    "explain <seed-or-file>",
    "name the rules, the engine and the functions behind a failing case",
    ["explain diffrig-out/137/case.json"],
  );
  for (const [command, fixed] of [
    [shrink, {}],
    [explain, { out: false, suspects: true }],
  ] as const) {
    cli
      .withOptions(
        command,
        [cli.jsonOption()],
        cli.shrinkOptions(),
        cli.engineOptions(),
        cli.generatorOptions(),
        cli.gameOptions(),
      )
      .action((source: string, flags: Flags<ShrinkOptions>) => printShrunk(source, { ...flags, ...fixed }));
  }
}

async function printShrunk(source: string, flags: Flags<ShrinkOptions>): Promise<void> {
  const onProgress = (event: ProgressEvent): void => {
    if (event.type === "found" && !flags.json) console.log(verdictLine(subjectOf(source), restored(event.failure)));
  };
  const { game, ...shrunken } = await (await oneCase()).shrinkCase({ ...flags, case: source, onProgress });
  const { engines, shrunk = "not", file, diagnosis = {} } = shrunken;
  const failure = shrunken.failure && restored(shrunken.failure);
  process.exitCode = shrunken.exitCode;
  if (flags.json) console.log(JSON.stringify(shrunken));
  else if (!failure)
    console.log(
      `${subjectOf(source)}: the engines agree, so there is nothing to ${flags.suspects ? "explain" : "shrink"}`,
    );
  else {
    const none =
      shrunken.diagnosis?.suspects?.length === 0
        ? ["No suspects: they take a steady difference, and an engine that runs on Node."]
        : [];
    const replay = file ? [`Replay: ${commandLine("replay", file, ...replayFlags(flags))}`] : [];
    console.log(
      [
        shrunkText({ game, engines }, failure, shrunk, file),
        ...diagnosisText(diagnosis, failure),
        ...none,
        ...replay,
      ].join("\n"),
    );
  }
}
