import type { Command } from "commander";
import { UserError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { conclude, readBaseline } from "../run/conclude.js";
import { Journal } from "../run/journal.js";
import { mergeShards } from "../run/merge.js";
import * as cli from "./options.js";
import { publish, type ReportFlags, reportOptions } from "./run-output.js";

export function addMerge(program: Command, builtIn: Game): void {
  const command = cli.subcommand(program, "merge <dir...>", "make one report from all the shards of a run", [
    "merge shard-1 shard-2 shard-3 --out night",
    "merge shards/* --out tonight --baseline last-night",
  ]);
  cli
    .withOptions(command, cli.gameOptions(), reportOptions())
    .action(async (folders: string[], flags: cli.GameFlags & ReportFlags) => {
      const game = await cli.loadGame(builtIn, flags);
      const shards = await Promise.all(folders.map(Journal.open));
      const played = shards[0].progress.plan.game;
      if (played !== game.name)
        throw new UserError(`${folders[0]}: is a run of ${played}, not of ${game.name}; name its module with --game`);
      const baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline);
      publish(game, conclude(game, mergeShards(shards, flags.out), baseline), flags, true);
    });
}
