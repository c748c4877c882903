import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { LoadedGame } from "../core/game.js";
import type { Result } from "../core/result.js";
import { writeJson, writeText, writing } from "../files/json.js";
import { holderOf, lockFolder } from "../files/lock.js";
import { builtFile } from "../files/package.js";
import { pack } from "../files/packed.js";
import { htmlReport } from "../reports/html/report.js";
import { junitReport } from "../reports/junit.js";
import { markdownReport } from "../reports/markdown.js";
import type { Journal } from "./journal.js";
import { resultOf } from "./result.js";

export const REPORT_FILES = { json: "result.json", junit: "junit.xml", markdown: "summary.md", html: "report.html" };

/** Returns the journal's result, and writes its reports if there is a folder. */
export function publish(game: LoadedGame, journal: Journal, folder: string | undefined): Result {
  const result = resultOf(journal.record, journal);
  if (folder === undefined) return result;
  const [script, style] = ["page.js", "page.css"].map((name) => readFileSync(builtFile(name), "utf8"));
  const store = {
    failure: (name: string) => journal.failure(name),
    firstSeen: (name: string) => journal.firstSeen(name),
    packed: (value: unknown): string => Buffer.from(pack(value)).toString("base64"),
  };
  writeText(join(folder, REPORT_FILES.html), htmlReport(game, result, store, { script, style }));
  writeText(join(folder, REPORT_FILES.markdown), markdownReport(game, result));
  writeText(join(folder, REPORT_FILES.junit), junitReport(game, result));
  // Last, so that it tells that all the others are there.
  writeJson(join(folder, REPORT_FILES.json), result);
  return result;
}

/** Runs work that locks the folder once its input is read. If the work fails, no earlier reports are left to stand for it. */
export async function withFolder<T>(folder: string | undefined, work: (lock: () => void) => Promise<T>): Promise<T> {
  let unlock: (() => void) | undefined;
  const lock = (): void => {
    if (folder !== undefined) unlock = lockFolder(folder);
  };
  try {
    return await work(lock).finally(() => unlock?.());
  } catch (error) {
    if (folder !== undefined) voidReports(folder);
    throw error;
  }
}

/** Removes the folder's reports, so that an earlier run's green is never taken for this one's. The journal stays. */
export function removeReports(folder: string): void {
  for (const file of Object.values(REPORT_FILES))
    writing(join(folder, file), () => rmSync(join(folder, file), { force: true }));
}

/** The same after an error. The reports of a run that is still using the folder are its own. */
export function voidReports(folder: string): void {
  try {
    if (!holderOf(folder)) removeReports(folder);
  } catch {
    // The first error is the one to tell, and it may well be that this is no folder.
  }
}
