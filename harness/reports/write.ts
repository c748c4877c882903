import { join } from "node:path";
import type { Game } from "../core/game.js";
import { writeJson, writeText } from "../files/json.js";
import { REPORT_FILES } from "../run/journal.js";
import type { Result } from "../run/result.js";
import { htmlReport } from "./html.js";
import { junitReport } from "./junit.js";
import { markdownReport } from "./markdown.js";

export function writeReports(game: Game, result: Result, folder: string): void {
  writeJson(join(folder, REPORT_FILES.json), result);
  writeText(join(folder, REPORT_FILES.junit), junitReport(game, result));
  writeText(join(folder, REPORT_FILES.markdown), markdownReport(game, result));
  writeText(join(folder, REPORT_FILES.html), htmlReport(game, result));
}
