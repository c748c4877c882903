import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type Command, Option } from "commander";
import { SIDES, type Side } from "../core/case.js";
import { UserError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { count } from "../core/words.js";
import { type Rig, withPair } from "../engines/pair.js";
import { CASE_FORMAT, readCase, writeCase } from "../files/cases.js";
import type { Failing } from "../findings/confirm.js";
import { type Examined, examine } from "../findings/examine.js";
import { triage } from "../findings/triage.js";
import { commandText } from "../reports/exhibit.js";
import { block, exhibitOf, shrunkText, verdictLine } from "../reports/terminal.js";
import { type SeedRange, seedsOf } from "../run/seeds.js";
import { caseOf, examineSeed } from "../run/sweep.js";
import * as cli from "./options.js";
import * as values from "./values.js";

type CaseFlags = cli.GameFlags & cli.GeneratorFlags & cli.EngineFlags;

const isSeed = (source: string): boolean => /^\d+$/.test(source);
const subjectOf = (source: string): string => (isSeed(source) ? `Seed ${source}` : source);

/** In fresh processes, with every oracle. */
async function examineSource(rig: Rig, source: string, flags: cli.GeneratorFlags): Promise<Examined> {
  const options = await cli.generateOptions(rig.game, flags);
  if (isSeed(source))
    return withPair(rig, (pair) => examineSeed(pair, values.seed(source), { options, relationsEvery: 1 }));
  const read = await readCase(source);
  const played = read.origin?.game ?? rig.game.name;
  if (played !== rig.game.name)
    throw new UserError(`${source}: origin.game: is a case of ${played}; name its module with --game`);
  const examined = await withPair(rig, (pair) => examine(pair, read, rig.game.relations));
  // A generated case that both engines refuse is a finding about the generator; a written one is bad input.
  if (examined.failure?.verdict === "invalid case" && read.origin?.seed === undefined)
    throw new UserError(`${source}: setup: ${examined.failure.message}`);
  return examined;
}

export function addGen(program: Command, builtIn: Game): void {
  const command = cli.subcommand(program, "gen", "print generated cases, one JSON line each", [
    "gen 137 > case.json",
    "gen 1..300 --only core --size tiny | spellgrid-a batch",
  ]);
  command.argument("<seeds>", "one seed, or a range such as 1..300", values.seedOrRange);
  cli
    .withOptions(command, cli.generatorOptions(), cli.gameOptions())
    .action(async (seeds: SeedRange, flags: cli.GameFlags & cli.GeneratorFlags) => {
      const game = await cli.loadGame(builtIn, flags);
      const options = await cli.generateOptions(game, flags);
      for (const seed of seedsOf(seeds)) {
        const line = JSON.stringify({ id: seed, format: CASE_FORMAT, ...caseOf(game, seed, options) });
        if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
      }
    });
}

export function addReplay(program: Command, builtIn: Game): void {
  const command = cli.subcommand(program, "replay <seed-or-file...>", "run cases, and print each verdict and diff", [
    "replay diffrig-out/137/case.json",
    "replay 137 --plant stale-token-position",
    "replay tests/regressions/*.json",
  ]);
  cli
    .withOptions(command, cli.engineOptions(), cli.generatorOptions(), cli.gameOptions())
    .action(async (sources: string[], flags: CaseFlags) => {
      const rig = await cli.loadRig(builtIn, flags);
      for (const source of sources) {
        const { case: replayed, failure, answers } = await examineSource(rig, source, flags);
        if (!failure) {
          const how = "error" in answers.a ? "both refuse the setup" : count(replayed.script.length, "command");
          console.log(`${subjectOf(source)}: the engines agree (${how})`);
          continue;
        }
        const judged = await triage(rig, { case: replayed, failure }, { shrinkMs: 0 });
        console.log(`${verdictLine(subjectOf(source), judged)}\n\n${block(commandText(exhibitOf(judged)))}\n`);
        process.exitCode = 1;
      }
    });
}

export function addShrink(program: Command, builtIn: Game): void {
  const command = cli.subcommand(
    program,
    "shrink <seed-or-file>",
    "write the smallest case that still fails the same way",
    ["shrink 137", "shrink big-case.json --shrink-time 2m --out small"],
  );
  const out = [new Option("--out <dir>", "write NAME/case.json in this folder").default(cli.DEFAULT_OUT)];
  cli
    .withOptions(command, out, cli.shrinkOptions(), cli.engineOptions(), cli.generatorOptions(), cli.gameOptions())
    .action(async (source: string, flags: CaseFlags & { out: string; shrinkTime: number }) => {
      const rig = await cli.loadRig(builtIn, flags);
      const { case: whole, failure } = await examineSource(rig, source, flags);
      if (!failure) {
        console.log(`${subjectOf(source)}: the engines agree, so there is nothing to shrink`);
        return;
      }
      const file = join(flags.out, isSeed(source) ? source : `shrunk-${basename(source, ".json")}`, "case.json");
      const keep = (best: Failing): void => writeCase(file, best.case);
      console.log(verdictLine(subjectOf(source), { case: whole, failure }));
      const smallest = await triage(rig, { case: whole, failure }, { shrinkMs: flags.shrinkTime, onBetter: keep });
      keep(smallest);
      console.log(shrunkText(rig.game, exhibitOf(smallest), file, cli.replayFlags(flags)));
      process.exitCode = 1;
    });
}

export function addKeep(program: Command, builtIn: Game): void {
  const command = cli.subcommand(
    program,
    "keep <file>",
    "file a finding as a regression case, with the right engine's output",
    ["keep diffrig-out/137/case.json --right a --name token-stands-at-its-marker"],
  );
  const own = [
    new Option("--right <engine>", "the engine whose output the spec bears out").choices(SIDES).makeOptionMandatory(),
    new Option("--name <cause>", "the cause, as the file's name").makeOptionMandatory(),
    new Option("--regressions <dir>", "the folder of regression cases").default("tests/regressions"),
  ];
  cli
    .withOptions(command, own, cli.engineOptions(), cli.gameOptions())
    .action(
      async (
        source: string,
        flags: cli.GameFlags & cli.EngineFlags & { right: Side; name: string; regressions: string },
      ) => {
        const name = flags.name.trim().replace(/\s+/g, "-");
        if (!/^\w[\w.-]{0,99}$/.test(name))
          throw new UserError(
            "--name: use up to 100 letters, digits, dots and hyphens, such as token-stands-at-its-marker",
          );
        const file = join(flags.regressions, `${name}.json`);
        if (existsSync(file))
          throw new UserError(`--name: ${file} exists already; choose another name, or remove that file`);
        const kept = await readCase(source);
        const answer = (await withPair(await cli.loadRig(builtIn, flags), (pair) => pair.ask(kept)))[flags.right];
        if ("fault" in answer)
          throw new UserError(`--right: engine-${flags.right} ${answer.message}, so it has no output to keep`);
        writeCase(file, { ...kept, expect: "frames" in answer ? { frames: answer.frames } : { error: answer.error } });
        console.log(`Kept ${file}, with engine-${flags.right}'s output as the right one`);
      },
    );
}
