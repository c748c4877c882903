/**
 * The one writer of a run. It folds each entry into the run's record, and saves what changed:
 *
 * - `findings.jsonl` gets a line each time a listed finding passes a stage, after that finding's own files are written.
 * - `run.json` holds the rest of the record, and is replaced whole. It never counts a seed whose finding is not on disk.
 * - `search.json` holds what a guided run has learnt. It too is replaced only once its findings are on disk.
 *
 * So a run may be killed at any moment. What has no folder, or could not be written, is held in memory for the reports.
 */

import { hash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput, messageOf, RigError } from "../core/errors.js";
import { type Failure, restored, type StoredFailure, stored } from "../core/failure.js";
import type { Diagnosis, Progress } from "../core/result.js";
import { nowMs } from "../core/timers.js";
import { jsonOf, withCasesRevived } from "../core/written.js";
import { CASE_FORMAT, caseText, writeCase } from "../files/cases.js";
import { check, jsonText, parseJson, readChecked, readText, writeJson, writeText, writing } from "../files/json.js";
import { packFailure, unpackFailure } from "../files/packed.js";
import { readProgress } from "../files/run-file.js";
import { SEARCH_FILE } from "../search/state.js";
import { type Entry, Fold, type Listed, type RunRecord } from "./record.js";
import type { Evidence } from "./result.js";

/** Counts alone are saved at most this often. */
const SAVE_EVERY_MS = 1000;

/** The files of one finding. `firstSeen` holds the failure as the run first saw it, packed. */
export const FILES = {
  case: "case.json",
  original: "original.json",
  answers: "answers.json",
  firstSeen: "original-answers.json.gz",
  diagnosis: "diagnosis.json",
};

export class Journal implements Evidence {
  readonly #fold: Fold;
  /** By path: the files that have no folder, or could not be written. */
  readonly #unsaved = new Map<string, Files[string]>();
  /** How many findings the log holds, so that a log which has lost some is noticed. */
  #logged: number;
  #savedAt = nowMs();

  private constructor(
    readonly folder: string | undefined,
    progress: Progress,
    findings: Listed[],
  ) {
    this.#fold = new Fold(progress, findings);
    this.#logged = this.#fold.findings.size;
  }

  get record(): RunRecord {
    return this.#fold;
  }

  /** Takes the place of an earlier run's journal, whose findings' folders stay. The findings of `shards` are copied in. */
  static create(folder: string | undefined, progress: Progress, shards: readonly Journal[] = []): Journal {
    const adopted = shards.flatMap(({ record }) => [...record.findings.values()]);
    const journal = new Journal(folder, progress, adopted);
    if (folder === undefined) return journal;
    // First, so that the earlier run's progress is never read together with this run's findings.
    for (const file of ["run.json", SEARCH_FILE]) writing(folder, () => rmSync(join(folder, file), { force: true }));
    for (const shard of shards)
      for (const name of shard.record.findings.keys()) copyFinding(join(shard.folder ?? "", name), join(folder, name));
    journal.#rewriteLog(folder);
    journal.#save(folder);
    return journal;
  }

  static async open(folder: string): Promise<Journal> {
    const [file, log, result] = ["run.json", "findings.jsonl", "result.json"].map((name) => join(folder, name));
    if (!existsSync(file)) throw badInput(`${folder}: holds no run (there is no run.json)`);
    const progress = await readProgress(file);
    const { finding } = await import("../files/schemas.js");
    // After the last line feed there is nothing, or a line that a kill has torn, perhaps inside a character.
    const lines = readText(log, { fatal: false }).split("\n").slice(0, -1);
    const findings = lines.flatMap((line, i) => {
      const where = `${log}, line ${i + 1}`;
      return line.trim() === "" ? [] : [check(parseJson(line, where), finding, where)];
    });
    const journal = new Journal(folder, progress, findings);
    // The first release stored no count, but its result has the findings.
    const due =
      progress.listed ??
      (existsSync(result) ? (await readChecked(result, (schemas) => schemas.resultFile)).findings.length : 0);
    const { size } = journal.record.findings;
    if (size < due) throw new RigError("mismatch", `${log}: holds ${size} of the run's ${due} findings; run it again`);
    return journal;
  }

  /** Returns the listed findings that the entry has added or changed. */
  write(entry: Entry): Listed[] {
    const { folder } = this;
    const name = "name" in entry ? entry.name : "";
    const wasListed = this.record.findings.has(name);
    const changed = this.#fold.apply(entry);
    const isListed = this.record.findings.has(name);
    if (isListed) this.#put(name, filesOf(entry, wasListed));
    if (folder === undefined) return changed;
    if (entry.type === "searched" && entry.saved) writeText(join(folder, SEARCH_FILE), jsonOf(entry.saved));
    if (entry.type === "started" && entry.afresh)
      writing(folder, () => rmSync(join(folder, SEARCH_FILE), { force: true }));
    const log = join(folder, "findings.jsonl");
    if (entry.type === "started") this.#rewriteLog(folder);
    else if (changed.length > 0) writing(log, () => appendFileSync(log, this.#linesOf(changed)));
    if (isListed && !wasListed) this.#logged++;
    const isDue = entry.type === "compared" ? nowMs() - this.#savedAt >= SAVE_EVERY_MS : name === "";
    // A counted finding that is now listed must not be counted too after a kill.
    if (isDue || (entry.type === "examined" && isListed && !wasListed)) this.#save(folder);
    return changed;
  }

  /** Keeps the best case of a shrink that is under way, in case the run is killed. */
  keepSmaller(name: string, best: AnyCase): void {
    try {
      if (this.folder !== undefined && this.record.findings.has(name)) writeCase(this.casePaths(name).case, best);
    } catch {
      // The same file is written when the shrink ends, and that tells the error.
    }
  }

  /** Saves an earlier run's case that this one cannot call fixed, and returns its path if there is a folder. */
  saveUnproved(unproved: AnyCase): string | undefined {
    if (this.folder === undefined) return undefined;
    const file = join(this.folder, `unproved-${hash("sha1", jsonOf(unproved)).slice(0, 8)}.json`);
    writeCase(file, unproved);
    return file;
  }

  casePaths(name: string): { case: string; original: string } {
    const at = (file: string): string => (this.folder === undefined ? "" : join(this.folder, name, file));
    return { case: at(FILES.case), original: at(FILES.original) };
  }

  failure(name: string): Failure {
    const { verdict, cause } = this.record.findings.get(name) as Listed;
    const answers = this.#get<StoredFailure>(name, FILES.answers);
    if (answers && !(answers.case && answers.a && answers.b))
      throw badInput(`${join(this.folder ?? "", name, FILES.answers)}: lacks the case or an engine's answer`);
    // The first release stored neither the verdict nor the symptom with the answers.
    const failure = answers
      ? restored(Object.assign({ verdict, symptom: cause.symptom }, answers))
      : this.firstSeen(name);
    if (!failure) throw badInput(`${join(this.folder ?? "", name)}: the files of this finding are missing`);
    return failure;
  }

  firstSeen(name: string): Failure | undefined {
    return this.#get(name, FILES.firstSeen, unpackFailure);
  }

  diagnosis(name: string): Diagnosis | undefined {
    return this.#get(name, FILES.diagnosis);
  }

  #put(name: string, files: Files): void {
    const at = (file: string): string => join(this.folder ?? "", name, file);
    for (const [file, content] of Object.entries(files)) this.#unsaved.set(at(file), content);
    for (const [file, content] of this.folder === undefined ? [] : Object.entries(files)) {
      if (content === undefined) writing(at(file), () => rmSync(at(file), { force: true }));
      else writeText(at(file), content);
      this.#unsaved.delete(at(file));
    }
  }

  #get<T>(
    name: string,
    file: string,
    parse = (bytes: Buffer): T => withCasesRevived(JSON.parse(bytes.toString())),
  ): T | undefined {
    const path = join(this.folder ?? "", name, file);
    try {
      const content = this.#unsaved.get(path) ?? (this.folder !== undefined && existsSync(path) && readFileSync(path));
      return content ? parse(Buffer.from(content)) : undefined;
    } catch (error) {
      throw badInput(`${path}: cannot be read: ${messageOf(error)}`);
    }
  }

  /** Also drops a torn last line, which the next line would join. */
  #rewriteLog(folder: string): void {
    writeText(join(folder, "findings.jsonl"), this.#linesOf([...this.record.findings.values()]));
  }

  #linesOf(findings: readonly Listed[]): string {
    return findings.map((finding) => `${JSON.stringify({ ...finding, ...this.casePaths(finding.name) })}\n`).join("");
  }

  #save(folder: string): void {
    writeJson(join(folder, "run.json"), { ...this.record.progress, listed: this.#logged });
    this.#savedAt = nowMs();
  }
}

/** A finding of the run in that folder as it was first seen, if the folder still has it. */
export function packedFirstSeen(folder: string, name: string): Buffer | undefined {
  const file = join(folder, name, FILES.firstSeen);
  return existsSync(file) ? readFileSync(file) : undefined;
}

/** What an entry writes into its finding's folder. A file with no content is removed. */
type Files = Record<string, Uint8Array | string | undefined>;

function filesOf(entry: Entry, wasListed: boolean): Files {
  const asSeen = (seen: Failure): Files => {
    // On one line, because a bad run has thousands.
    const text = `${jsonOf({ format: CASE_FORMAT, ...seen.case })}\n`;
    const stale = { [FILES.answers]: undefined, [FILES.diagnosis]: undefined };
    return { ...stale, [FILES.original]: text, [FILES.case]: text, [FILES.firstSeen]: packFailure(seen) };
  };
  const asShrunk = (failure: Failure): Files => ({
    [FILES.case]: caseText(failure.case),
    [FILES.answers]: jsonText(stored(failure)),
  });
  if (entry.type === "found") return asSeen(entry.sighting.failure);
  if (entry.type === "diagnosed")
    return { ...(entry.leader && asShrunk(entry.leader)), [FILES.diagnosis]: jsonText(entry.diagnosis) };
  if (entry.type !== "examined") return {};
  const { failure, original = wasListed ? undefined : entry.seen } = entry.judged;
  return { ...(original && asSeen(original)), ...asShrunk(failure), [FILES.diagnosis]: undefined };
}

function copyFinding(source: string, target: string): void {
  if (!existsSync(join(source, FILES.case)))
    throw new RigError("mismatch", `${source}: the files of this finding are missing`);
  writing(target, () => {
    rmSync(target, { recursive: true, force: true });
    cpSync(source, target, { recursive: true, dereference: true });
  });
}
