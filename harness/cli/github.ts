/** What a run adds to a job of GitHub Actions: its summary, and annotations. */

import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../core/errors.js";
import { DEFAULTS } from "../core/options.js";
import type { Result } from "../core/result.js";
import { inFolder } from "../core/site.js";
import { shellWord } from "../core/words.js";
import { writing } from "../files/json.js";
import { annotation, annotations } from "../reports/annotations.js";
import { type Download, failureMarkdown, markdownReport } from "../reports/markdown.js";
import type { Ended } from "../run/run.js";
import { option } from "./options.js";
import { CANNOT_WORK, errorText, print } from "./output.js";

const ARTIFACT = "diffrig-report";

export const GITHUB = option(
  "--github [artifact]",
  `write a job summary and annotations; the workflow uploads the report under this name (default: ${ARTIFACT})`,
);

export interface ReportFlags {
  github?: string | boolean;
  json?: boolean;
}

/** Runs work that prints its result, and then tells GitHub what came of it. */
export async function onGitHub({ github, json }: ReportFlags, work: () => Promise<Ended>): Promise<void> {
  if (!github) return void (await work());
  const say = json ? console.error : print;
  const tell = (summary: string, lines: string[]): void => {
    say([`::${token}::`, ...lines].join("\n"));
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (file) writing(file, () => appendFileSync(file, summary));
  };
  // A case or a frame may hold text that the runner would take for a command.
  const token = randomUUID();
  say(`::stop-commands::${token}`);
  const ended = await work().catch((error) => {
    say(errorText(error));
    process.exitCode = CANNOT_WORK;
    tell(failureMarkdown(messageOf(error)), [annotation("error", "diffrig could not run", messageOf(error))]);
  });
  if (!ended) return;
  const { game, result } = ended;
  tell(markdownReport(game, result, downloadOf(result, github === true ? ARTIFACT : github)), annotations(result));
}

function downloadOf({ plan }: Result, artifact: string): Download | undefined {
  const { GITHUB_RUN_ID: run, GITHUB_RUN_ATTEMPT: attempt = "1", GITHUB_REPOSITORY: repository } = process.env;
  if (!run) return undefined;
  // gh refuses to write over files, so each report has a folder of its own.
  const folder = join(DEFAULTS.out, `run-${run}-${attempt}`);
  const flags = [...(repository ? ["--repo", repository] : []), "--name", artifact, "--dir", folder];
  return {
    folder,
    command: inFolder(plan.site?.folder, ["gh", "run", "download", run, ...flags].map(shellWord).join(" ")),
  };
}
