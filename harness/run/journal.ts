import { appendFileSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { badInput, messageOf, RigError } from "../core/errors.js";
import type { Failure } from "../core/failure.js";
import type { Diagnosis, Finding, Progress } from "../core/result.js";
import { CASE_FORMAT, writeCase } from "../files/cases.js";
import { check, parseJson, readChecked, readJson, readText, writeJson, writeText, writing } from "../files/json.js";

/** The files of one finding. `firstSeen` holds the failure as the run first saw it, packed. */
const FILES = {
  case: "case.json",
  original: "original.json",
  answers: "answers.json",
  firstSeen: "original-answers.json.gz",
  diagnosis: "diagnosis.json",
};

export function pack(value: unknown): Uint8Array {
  return gzipSync(JSON.stringify(value), { level: 3 });
}

export function unpack<T>(packed: Uint8Array): T {
  return JSON.parse(gunzipSync(packed).toString());
}

type Entry = Omit<Finding, "case" | "original">;

/**
 * A run's findings and progress. In its folder everything is either replaced whole or appended, so a run may be killed at
 * any moment. What has no folder, or could not be written, is held in memory for the reports.
 */
export class Journal {
  readonly findings = new Map<string, Finding>();
  readonly #unsaved = new Map<string, { failure?: Failure; firstSeen?: Uint8Array; diagnosis?: Diagnosis }>();

  private constructor(
    readonly folder: string | undefined,
    readonly progress: Progress,
  ) {}

  /** Takes the place of an earlier run's journal. The folders of its findings stay. */
  static create(folder: string | undefined, progress: Progress): Journal {
    const journal = new Journal(folder, progress);
    if (folder === undefined) return journal;
    // First, so that the earlier run's progress is never read together with an empty log.
    writing(folder, () => rmSync(join(folder, "run.json"), { force: true }));
    journal.mend();
    journal.save();
    return journal;
  }

  static async open(folder: string): Promise<Journal> {
    const file = join(folder, "run.json");
    if (!existsSync(file)) throw badInput(`${folder}: holds no run (there is no run.json)`);
    const journal = new Journal(folder, await readChecked(file, (schemas) => schemas.runFile));
    const { finding } = await import("../files/schemas.js");
    const log = join(folder, "findings.jsonl");
    // After the last line feed there is nothing, or a line that a kill has torn.
    for (const [i, line] of readText(log).split("\n").slice(0, -1).entries()) {
      const where = `${log}, line ${i + 1}`;
      if (line.trim() !== "") journal.#hold(check(parseJson(line, where), finding, where));
    }
    // A journal of an earlier version has no count, but its result has the findings.
    const result = join(folder, "result.json");
    const due =
      journal.progress.listed ??
      (existsSync(result) ? (await readChecked(result, (schemas) => schemas.resultFile)).findings.length : 0);
    if (journal.findings.size < due)
      throw new RigError(
        "mismatch",
        `${log}: holds ${journal.findings.size} of the run's ${due} findings; run it again`,
      );
    return journal;
  }

  /** Rewrites the log, so that what is appended next does not join a torn line. */
  mend(): void {
    const lines = [...this.findings.values()].map((finding) => `${JSON.stringify(finding)}\n`);
    this.#write((folder) => writeText(join(folder, "findings.jsonl"), lines.join("")));
  }

  save(): void {
    this.progress.listed = this.findings.size;
    this.#write((folder) => writeJson(join(folder, "run.json"), this.progress));
  }

  /** Records a finding as first seen, before any time is spent on it. */
  addSeen(entry: Entry, seen: Failure, firstSeen: Uint8Array): Finding {
    const finding = this.#hold(entry);
    this.#unsaved.set(entry.name, { firstSeen });
    this.#write((folder) => {
      const at = (file: string): string => join(folder, entry.name, file);
      for (const stale of [FILES.answers, FILES.diagnosis])
        writing(at(stale), () => rmSync(at(stale), { force: true }));
      // On one line, because a bad night has thousands.
      for (const file of [FILES.original, FILES.case])
        writeText(at(file), `${JSON.stringify({ format: CASE_FORMAT, ...seen.case })}\n`);
      writeText(at(FILES.firstSeen), firstSeen);
      this.#append(folder, finding);
      this.#unsaved.delete(entry.name);
    });
    return finding;
  }

  update(entry: Entry, failure?: Failure): Finding {
    const finding = this.#hold(entry);
    const unsaved = this.#unsaved.get(entry.name);
    if (failure) this.#unsaved.set(entry.name, { ...unsaved, failure });
    this.#write((folder) => {
      if (failure) writeCase(finding.case, failure.case);
      if (failure) writeJson(join(folder, entry.name, FILES.answers), failure);
      this.#append(folder, finding);
      if (!unsaved) this.#unsaved.delete(entry.name);
    });
    return finding;
  }

  setDiagnosis(name: string, diagnosis: Diagnosis): void {
    if (this.folder === undefined) this.#unsaved.set(name, { ...this.#unsaved.get(name), diagnosis });
    this.#write((folder) => writeJson(join(folder, name, FILES.diagnosis), diagnosis));
  }

  /** Copies a finding of another journal into this one. */
  adopt(finding: Finding, from: Journal): void {
    this.#write((folder) => {
      const [source, target] = [join(from.folder ?? "", finding.name), join(folder, finding.name)];
      writing(target, () => rmSync(target, { recursive: true, force: true }));
      if (!existsSync(join(source, FILES.case)))
        throw new RigError("mismatch", `${source}: the files of this finding are missing`);
      writing(target, () => cpSync(source, target, { recursive: true, dereference: true }));
    });
    this.update(finding);
  }

  /** The finding's smallest failure so far. */
  failure(name: string): Failure {
    const { verdict, cause } = this.findings.get(name) as Finding;
    const stored =
      this.#unsaved.get(name)?.failure ?? this.#read(name, FILES.answers, readJson) ?? this.firstSeen(name);
    if (!stored) throw badInput(`${join(this.folder ?? "", name)}: the files of this finding are missing`);
    // An earlier version stored neither the verdict nor the symptom with the answers.
    return { verdict, symptom: cause.symptom, ...stored } as Failure;
  }

  firstSeen(name: string): Failure | undefined {
    const packed = this.#unsaved.get(name)?.firstSeen;
    return packed ? unpack(packed) : this.#read(name, FILES.firstSeen, (file) => unpack<Failure>(readFileSync(file)));
  }

  diagnosis(name: string): Diagnosis | undefined {
    return this.#unsaved.get(name)?.diagnosis ?? (this.#read(name, FILES.diagnosis, readJson) as Diagnosis | undefined);
  }

  #hold(entry: Entry): Finding {
    const at = (file: string): string => (this.folder === undefined ? "" : join(this.folder, entry.name, file));
    const finding = { ...entry, case: at(FILES.case), original: at(FILES.original) };
    this.findings.set(entry.name, finding);
    return finding;
  }

  #append(folder: string, finding: Finding): void {
    const log = join(folder, "findings.jsonl");
    writing(log, () => appendFileSync(log, `${JSON.stringify(finding)}\n`));
  }

  #write(write: (folder: string) => void): void {
    if (this.folder !== undefined) write(this.folder);
  }

  #read<T>(name: string, file: string, read: (path: string) => T): T | undefined {
    const path = join(this.folder ?? "", name, file);
    try {
      return this.folder !== undefined && existsSync(path) ? read(path) : undefined;
    } catch (error) {
      throw error instanceof RigError ? error : badInput(`${path}: cannot be read: ${messageOf(error)}`);
    }
  }
}
