/** Files groups as known divergences, and pins their witnesses to the engines of a run that the user has looked at. */

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { badInput } from "../core/errors.js";
import type { Filed, Pin } from "../core/result.js";
import { causeKey } from "../core/sameness.js";
import { count, listed } from "../core/words.js";
import { hasFiles } from "../engines/fingerprint.js";
import { readCase, writeCase } from "../files/cases.js";
import { readChecked, writeJson } from "../files/json.js";
import { pinOf, readKnownFile, type StoredEntry, type StoredPin, witnessesOf } from "../files/known-file.js";
import { hasMoved } from "../findings/age.js";
import { byWitness } from "../findings/group.js";
import { commonSigns } from "../findings/signs.js";
import { textOf } from "../findings/size.js";
import { withoutJoins } from "../findings/variants.js";
import { Journal } from "./journal.js";
import type { Listed } from "./record.js";

export interface RenewOptions {
  /** The folder of the run. */
  from: string;
  /** The file of known divergences. */
  known: string;
  reason?: string;
}

export interface KnownOptions extends RenewOptions {
  reason: string;
  avoid?: string[];
  until?: string;
}

export interface Pinned {
  /** The witnesses' files. */
  files: string[];
  /** What will keep them from excusing a finding. */
  cautions: string[];
}

/** Adds groups, by id or number, to the entry with that reason. Each distinct cause among them gets a witness. A variant is filed only by its own id. */
export async function fileAsKnown(names: readonly string[], options: KnownOptions): Promise<Pinned> {
  const { from, known: file, reason, avoid, until } = options;
  if (reason.trim() === "") throw badInput("--reason: must not be empty");
  const { groups: numbered } = await readChecked(join(from, "result.json"), (schemas) => schemas.resultFile);
  const groups = withoutJoins(numbered);
  const journal = await Journal.open(from);
  const entries = existsSync(file) ? await readKnownFile(file) : [];
  const sorts = names.flatMap((name) => {
    const group =
      groups.find(({ id }) => id === name.toLowerCase()) ??
      (/^\d{1,4}$/.test(name) ? withoutJoins(numbered.slice(Number(name) - 1, Number(name)))[0] : undefined);
    if (group) return byWitness(group.members.flatMap((member) => journal.record.findings.get(member) ?? []));
    const list = numbered.map(({ id, title }, i) => `\n  ${i + 1}. ${id ?? ""} ${title}`).join("");
    throw badInput(`${from}: has no group "${name}". Its groups:${list || " none"}`);
  });
  const witnesses: StoredPin["witnesses"] = {};
  for (const findings of sorts) {
    const { case: shown, symptom } = journal.failure(findings[0].name);
    // Two bugs may have one cause, and each needs its own file.
    const path = `known/${hash("sha1", causeKey(findings[0].cause) + textOf(shown)).slice(0, 8)}.json`;
    writeCase(join(dirname(file), path), { ...shown, origin: { ...shown.origin, symptom } });
    witnesses[path] = filedFrom(journal, findings);
  }

  const old = entries.find((entry) => entry.reason === reason);
  const paths = Object.keys(witnesses);
  const { engines } = journal.record.progress.plan;
  // The entry's other witnesses keep their pins, or they would excuse what has come since.
  const kept = (old?.pins ?? []).map((pin) => ({ ...pin, witnesses: without(pin.witnesses, paths) }));
  const pins = [...kept.filter((pin) => Object.keys(pin.witnesses).length > 0), { engines, witnesses }];
  const witness = [...new Set([...(old ? witnessesOf(old) : []), ...paths])];
  const entry = { ...old, reason, witness, ...(avoid && { avoid }), ...(until && { until }), pins };
  writeJson(file, old ? entries.with(entries.indexOf(old), entry) : [...entries, entry]);
  const isFlaky = sorts.some(([{ verdict }]) => verdict === "flaky");
  const flaky = isFlaky ? ['A flaky finding has no age, so no witness excuses it. Give the entry a "match".'] : [];
  return { files: paths.map((path) => join(dirname(file), path)), cautions: [...cautionsOf(engines), ...flaky] };
}

/** Pins every witness to the run, or those of the entry with the given reason. */
export async function renewPins({ from, known: file, reason }: RenewOptions): Promise<Pinned> {
  const journal = await Journal.open(from);
  const { plan, known: statuses } = journal.record.progress;
  const entries = await readKnownFile(file);
  if (reason !== undefined && !entries.some((entry) => entry.reason === reason))
    throw badInput(`--reason: ${file} has no entry with the reason "${reason}"`);
  const examined = [...journal.record.findings.values()].filter(({ settled }) => settled);
  const files: string[] = [];

  const filedOf = async (entry: StoredEntry, path: string): Promise<Filed | null> => {
    const witness = await readCase(resolve(dirname(file), path));
    const played = witness.origin?.game ?? plan.game;
    if (played !== plan.game) throw badInput(`${from}: is a run of ${plan.game}, and ${path} is a case of ${played}`);
    files.push(join(dirname(file), path));
    const { shows } = statuses.find((status) => status.reason === entry.reason && status.witness === path) ?? {};
    const stored = pinOf(entry, path)?.witnesses[path];
    if (stored) return shows ?? stored;
    // The run's own findings of this bug tell which of the witness's signs are only chance.
    const twin = examined.find(({ name }) => textOf(journal.failure(name).case) === textOf(witness));
    const cause = shows?.cause ?? twin?.cause;
    const alike = examined.filter((finding) => cause && causeKey(finding.cause) === causeKey(cause));
    if (shows)
      return { ...shows, signs: commonSigns([shows, ...alike.filter(({ signs }) => signs)].map(({ signs }) => signs)) };
    return twin ? filedFrom(journal, [twin, ...alike]) : null;
  };
  const renewed: StoredEntry[] = [];
  for (const entry of entries) {
    const paths = (reason ?? entry.reason) === entry.reason ? witnessesOf(entry) : [];
    const witnesses: StoredPin["witnesses"] = {};
    for (const path of paths) witnesses[path] = await filedOf(entry, path);
    renewed.push(paths.length > 0 ? { ...entry, pins: [{ engines: plan.engines, witnesses }] } : entry);
  }
  writeJson(file, renewed);
  const moved = examined.filter((finding) => finding.known === undefined && hasMoved(finding)).length;
  const adopted = `That run has ${count(moved, "finding")} that the earlier engines did not give. From now on, any that is like a witness is excused.`;
  return { files, cautions: files.length > 0 ? [...(moved > 0 ? [adopted] : []), ...cautionsOf(plan.engines)] : [] };
}

/** The first finding is the witness. */
function filedFrom(journal: Journal, findings: readonly Listed[]): Filed {
  const [{ name, cause }] = findings;
  const failure = journal.failure(name);
  // The replay of a crash does not tell its step, and that of a leak has the verdict of its last case.
  const index = failure.answers.some((answer) => "fault" in answer) ? undefined : failure.index;
  return { symptom: failure.symptom, index, cause, signs: commonSigns(findings.map(({ signs }) => signs)) };
}

function without<T>(record: Record<string, T>, keys: readonly string[]): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

function cautionsOf(pin: Pin): string[] {
  const namesOf = (test: (record: Pin[string]) => unknown): string =>
    listed(Object.values(pin).flatMap((record) => (test(record) ? [record.name] : [])));
  const unknown = namesOf(({ commit, fingerprint }) => !commit && !hasFiles(fingerprint));
  const loose = namesOf(({ commit, dirty, fingerprint }) => (!commit || dirty) && hasFiles(fingerprint));
  return [
    unknown &&
      `The rig knows no file and no commit of ${unknown}, so no witness can excuse a finding. Run it in a git repository.`,
    loose &&
      `The run had no clean commit of ${loose}. The pin holds only while those files stay as they are; renew it from a run of committed files.`,
  ].filter(Boolean);
}
