import { filesIn } from "../../harness/files/cases.js";
import { DIFFRIG } from "../common.js";
import { figure, node } from "./timing.js";

const LEVELS = 12;

/** On a dozen cases spread over the folder; a search's time includes starting its engine. */
export async function solverSpeed(folder = "levels"): Promise<void> {
  const files = filesIn(folder, ".json");
  const total = { generated: 0, seconds: 0 };
  for (const file of files.filter((_, i) => i % Math.ceil(files.length / LEVELS) === 0)) {
    const { generated, seconds } = JSON.parse(node([DIFFRIG, "solve", file, "--positions", "50000", "--json"]).stdout);
    total.generated += generated;
    total.seconds += seconds;
  }
  console.log(
    `solve on ${folder}: ${figure(total.generated / total.seconds)} positions generated a second (${figure(total.generated)} in all)`,
  );
}
