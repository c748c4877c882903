import { relative } from "node:path";
import type { BuiltEngine } from "../core/game.js";
import type { EngineOptions } from "../core/options.js";
import { count, indent, visible } from "../core/words.js";
import { bugFile } from "../engines/bugs.js";
import { loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { buildIfStale } from "../engines/stale.js";
import { everyPlantedBug, lapsedAmong, plantedBugs } from "../measure/planted.js";
import { replant as carryOver } from "../measure/replant.js";
import { unifiedDiff } from "../reports/diff-text.js";
import { GAME, LIMITS, option, type Subcommand } from "./options.js";
import { print } from "./output.js";

export const replant: Subcommand = {
  usage: "replant [bug...]",
  description: "name the planted bugs that no longer apply to an edited engine, and carry them over",
  examples: ["replant", "replant barons-stack", "replant --check"],
  note: "A bug's file is changed only if its witness shows the bug in the new place. Exit 1: some bug still does not apply.",
  options: [option("--check", "only name them"), [...LIMITS, GAME]],
  async action(names: string[], flags: EngineOptions & { check?: boolean }) {
    const choices = new EngineChoices(await loadGame(flags.game), flags);
    for (const built of choices.builtInPlace()) await buildIfStale(built, {});
    const rig = await choices.rig();
    const bugs = await (names.length > 0 ? plantedBugs(rig, choices, names) : everyPlantedBug(rig, choices));
    const lapsed = lapsedAmong(rig, bugs);
    let left = lapsed.length;
    for (const { bug, problem } of lapsed) {
      print(visible(`${bug.name} does not apply to ${bug.engine}: ${problem}`));
      if (flags.check) continue;
      const file = relative(".", bugFile(rig.engines[bug.place].built as BuiltEngine, bug.name));
      const carried = await carryOver(rig, choices, bug);
      const lines =
        typeof carried === "string"
          ? [`Not carried over: ${carried}. In ${file}, make each "find" a text that stands once in the built file.`]
          : [
              `Carried over, in ${file}. ${carried.isAsBefore ? "Its witness gives what it gave before" : "No earlier build could confirm it, so read the edit"}:`,
              ...carried.edits.map((edit) => unifiedDiff([edit.file, "with the bug"], [edit.find, edit.replace])),
            ];
      if (typeof carried !== "string") left--;
      print(visible(indent(lines.join("\n"))));
    }
    print(`${bugs.length - left} of ${count(bugs.length, "planted bug")} apply.`);
    process.exitCode = left > 0 ? 1 : 0;
  },
};
