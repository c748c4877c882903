import { appendFileSync, cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { writeCase } from "../files/cases.js";
import { check, parseJson, readChecked, readJson, readText, writeJson, writeText } from "../files/json.js";
import { causeOf } from "../findings/cause.js";
import type { Failing } from "../findings/confirm.js";
import { sizeOf } from "../findings/shrink.js";
import type { Exhibit, Finding, Progress } from "./result.js";

export const REPORT_FILES = { json: "result.json", junit: "junit.xml", markdown: "summary.md", html: "report.html" };

/** A run's folder. Everything in it is either replaced whole or appended, so a run may be killed at any moment. */
export class Journal {
  readonly findings = new Map<string, Finding>();

  private constructor(
    readonly folder: string,
    readonly progress: Progress,
  ) {}

  /** Takes the place of an earlier run's reports; the folders of its findings stay. */
  static create(folder: string, progress: Progress): Journal {
    const journal = new Journal(folder, progress);
    writeText(journal.#log, "");
    for (const file of Object.values(REPORT_FILES)) rmSync(join(folder, file), { force: true });
    journal.save();
    return journal;
  }

  static async open(folder: string): Promise<Journal> {
    const file = join(folder, "run.json");
    if (!existsSync(file)) throw new UserError(`${folder}: holds no run (there is no run.json)`);
    const journal = new Journal(folder, await readChecked(file, (schemas) => schemas.runFile));
    const { finding } = await import("../files/schemas.js");
    // After the last line feed there is nothing, or a line that a kill has torn.
    for (const [i, line] of readText(journal.#log).split("\n").slice(0, -1).entries()) {
      const where = `${journal.#log}, line ${i + 1}`;
      const found = check(parseJson(line, where), finding, where);
      journal.findings.set(found.name, { ...found, ...journal.#paths(found.name) });
    }
    return journal;
  }

  /** Rewrites the log, so that what is appended next does not join a torn line. */
  mend(): void {
    writeText(this.#log, [...this.findings.values()].map((finding) => `${JSON.stringify(finding)}\n`).join(""));
  }

  save(): void {
    writeJson(join(this.folder, "run.json"), this.progress);
  }

  /** Records a finding as first seen, before any time is spent on it. */
  addSeen(game: Game, name: string, seed: number | null, seen: Failing): Finding {
    writeCase(this.#paths(name).original, seen.case);
    return this.update(game, { name, seed, settled: false }, seen);
  }

  update(game: Game, state: Pick<Finding, "name" | "seed" | "settled" | "known">, failing: Failing): Finding {
    const { verdict, message, index, a, b } = failing.failure;
    const paths = this.#paths(state.name);
    writeCase(paths.case, failing.case);
    writeJson(this.#exhibitFile(state.name), { case: failing.case, message, index, a, b } satisfies Exhibit);
    return this.#append({
      ...state,
      verdict,
      message,
      ...paths,
      cause: causeOf(game, failing),
      size: sizeOf(game, failing.case),
    });
  }

  adopt(finding: Finding, from: Journal): void {
    const [source, target] = [resolve(from.folder, finding.name), resolve(this.folder, finding.name)];
    if (source !== target) cpSync(source, target, { recursive: true });
    this.#append({ ...finding, ...this.#paths(finding.name) });
  }

  exhibit(name: string): Exhibit {
    return readJson(this.#exhibitFile(name)) as Exhibit;
  }

  #append(finding: Finding): Finding {
    appendFileSync(this.#log, `${JSON.stringify(finding)}\n`);
    this.findings.set(finding.name, finding);
    return finding;
  }

  get #log(): string {
    return join(this.folder, "findings.jsonl");
  }

  #paths(name: string): Pick<Finding, "case" | "original"> {
    return { case: join(this.folder, name, "case.json"), original: join(this.folder, name, "original.json") };
  }

  #exhibitFile(name: string): string {
    return join(this.folder, name, "answers.json");
  }
}
