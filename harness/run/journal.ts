/**
 * The one writer of a run. It folds each entry into the run's record, and saves what changed:
 *
 * - `findings.jsonl` gets a line each time a listed finding passes a stage, after that finding's own files are written.
 * - `run.json` holds the rest of the record, and is replaced whole. It never counts a seed whose finding is not on disk.
 *
 * So a run may be killed at any moment. What has no folder, or could not be written, is held in memory for the reports.
 */
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { badInput, messageOf, RigError } from "../core/errors.js";
import { type Failure, restored, type StoredFailure, stored } from "../core/failure.js";
import type { Diagnosis, Progress } from "../core/result.js";
import { CASE_FORMAT, writeCase } from "../files/cases.js";
import { check, parseJson, readChecked, readJson, readText, writeJson, writeText, writing } from "../files/json.js";
import { packFailure, unpackFailure } from "../files/packed.js";
import { readProgress } from "../files/run-file.js";
import { type Entry, Fold, type Listed, type RunRecord } from "./record.js";
import type { Evidence } from "./result.js";

/** Counts alone are saved at most this often. */
const SAVE_EVERY_MS = 1000;

/** The files of one finding. `firstSeen` holds the failure as the run first saw it, packed. */
const FILES = {
  case: "case.json",
  original: "original.json",
  answers: "answers.json",
  firstSeen: "original-answers.json.gz",
  diagnosis: "diagnosis.json",
};

/** What an entry adds to a finding's files. */
interface Added {
  firstSeen?: Failure;
  failure?: Failure;
  diagnosis?: Diagnosis;
}

export class Journal implements Evidence {
  readonly #fold: Fold;
  readonly #unsaved = new Map<string, Omit<Added, "firstSeen"> & { packed?: Uint8Array }>();
  #savedAt = performance.now();

  private constructor(
    readonly folder: string | undefined,
    progress: Progress,
    findings: Listed[],
  ) {
    this.#fold = new Fold(progress, findings);
  }

  get record(): RunRecord {
    return this.#fold;
  }

  /** Takes the place of an earlier run's journal, whose findings' folders stay. The findings of `shards` are copied in. */
  static create(folder: string | undefined, progress: Progress, shards: readonly Journal[] = []): Journal {
    const journal = new Journal(
      folder,
      progress,
      shards.flatMap(({ record }) => [...record.findings.values()]),
    );
    if (folder === undefined) return journal;
    // First, so that the earlier run's progress is never read together with this run's findings.
    writing(folder, () => rmSync(join(folder, "run.json"), { force: true }));
    for (const shard of shards)
      for (const name of shard.record.findings.keys()) copyFinding(shard.path(name), join(folder, name));
    journal.#rewriteLog(folder);
    journal.#save(folder);
    return journal;
  }

  static async open(folder: string): Promise<Journal> {
    const [file, log, result] = ["run.json", "findings.jsonl", "result.json"].map((name) => join(folder, name));
    if (!existsSync(file)) throw badInput(`${folder}: holds no run (there is no run.json)`);
    const progress = await readProgress(file);
    const { finding } = await import("../files/schemas.js");
    // After the last line feed there is nothing, or a line that a kill has torn.
    const findings = readText(log)
      .split("\n")
      .slice(0, -1)
      .flatMap((line, i) => {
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
    const wasListed = "name" in entry && this.record.findings.has(entry.name);
    const changed = this.#fold.apply(entry);
    const isListed = "name" in entry && this.record.findings.has(entry.name);
    if (isListed && entry.type === "found") this.#add(entry.name, { firstSeen: entry.sighting.failure }, changed);
    if (isListed && entry.type === "diagnosed")
      this.#add(entry.name, { failure: entry.leader, diagnosis: entry.diagnosis }, []);
    if (isListed && entry.type === "examined") {
      const { failure, original = wasListed ? undefined : entry.seen } = entry.judged;
      this.#add(entry.name, { firstSeen: original, failure }, changed);
    }
    if (folder === undefined) return changed;
    if (isListed && entry.type === "smaller") writeCase(this.path(entry.name, FILES.case), entry.best);
    if (entry.type === "started") this.#rewriteLog(folder);
    const isDue = entry.type === "compared" ? performance.now() - this.#savedAt >= SAVE_EVERY_MS : !("name" in entry);
    // A counted finding that is now listed must not be counted too after a kill.
    if (isDue || (entry.type === "examined" && isListed && !wasListed)) this.#save(folder);
    return changed;
  }

  /** The path of a finding's folder, or of a file in it. */
  path(name: string, file = ""): string {
    return join(this.folder ?? "", name, file);
  }

  casePaths(name: string): { case: string; original: string } {
    const at = (file: string): string => (this.folder === undefined ? "" : this.path(name, file));
    return { case: at(FILES.case), original: at(FILES.original) };
  }

  failure(name: string): Failure {
    const { verdict, cause } = this.record.findings.get(name) as Listed;
    // The first release stored neither the verdict nor the symptom with the answers.
    const read = (file: string): Failure =>
      restored({ verdict, symptom: cause.symptom, ...(readJson(file) as object) } as StoredFailure);
    const failure = this.#unsaved.get(name)?.failure ?? this.#read(name, FILES.answers, read) ?? this.firstSeen(name);
    if (!failure) throw badInput(`${this.path(name)}: the files of this finding are missing`);
    return failure;
  }

  firstSeen(name: string): Failure | undefined {
    const packed = this.#unsaved.get(name)?.packed;
    return packed
      ? unpackFailure(packed)
      : this.#read(name, FILES.firstSeen, (file) => unpackFailure(readFileSync(file)));
  }

  diagnosis(name: string): Diagnosis | undefined {
    return this.#unsaved.get(name)?.diagnosis ?? (this.#read(name, FILES.diagnosis, readJson) as Diagnosis | undefined);
  }

  #add(name: string, { firstSeen, failure, diagnosis }: Added, changed: Listed[]): void {
    // A finding that is seen again, as after `--resume`, starts afresh.
    const before = firstSeen && !failure ? undefined : this.#unsaved.get(name);
    const packed = firstSeen && packFailure(firstSeen);
    this.#unsaved.set(name, {
      ...before,
      ...(packed && { packed }),
      ...(failure && { failure }),
      ...(diagnosis && { diagnosis }),
    });
    if (this.folder === undefined) return;
    const at = (file: string): string => this.path(name, file);
    if (firstSeen && packed) {
      for (const stale of [FILES.answers, FILES.diagnosis])
        writing(at(stale), () => rmSync(at(stale), { force: true }));
      // On one line, because a bad run has thousands.
      for (const file of [FILES.original, FILES.case])
        writeText(at(file), `${JSON.stringify({ format: CASE_FORMAT, ...firstSeen.case })}\n`);
      writeText(at(FILES.firstSeen), packed);
    }
    if (failure) writeCase(at(FILES.case), failure.case);
    if (failure) writeJson(at(FILES.answers), stored(failure));
    if (diagnosis) writeJson(at(FILES.diagnosis), diagnosis);
    const log = join(this.folder, "findings.jsonl");
    if (changed.length > 0) writing(log, () => appendFileSync(log, this.#linesOf(changed)));
    if (!before) this.#unsaved.delete(name);
  }

  /** Also drops a torn last line, which the next line would join. */
  #rewriteLog(folder: string): void {
    writeText(join(folder, "findings.jsonl"), this.#linesOf([...this.record.findings.values()]));
  }

  #linesOf(findings: readonly Listed[]): string {
    return findings.map((finding) => `${JSON.stringify({ ...finding, ...this.casePaths(finding.name) })}\n`).join("");
  }

  #save(folder: string): void {
    const { progress, findings } = this.record;
    writeJson(join(folder, "run.json"), { ...progress, listed: findings.size });
    this.#savedAt = performance.now();
  }

  #read<T>(name: string, file: string, read: (path: string) => T): T | undefined {
    const path = this.path(name, file);
    try {
      return this.folder !== undefined && existsSync(path) ? read(path) : undefined;
    } catch (error) {
      throw error instanceof RigError ? error : badInput(`${path}: cannot be read: ${messageOf(error)}`);
    }
  }
}

function copyFinding(source: string, target: string): void {
  if (!existsSync(join(source, FILES.case)))
    throw new RigError("mismatch", `${source}: the files of this finding are missing`);
  writing(target, () => {
    rmSync(target, { recursive: true, force: true });
    cpSync(source, target, { recursive: true, dereference: true });
  });
}
