import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { badInput } from "../core/errors.js";
import type { Cause } from "../core/failure.js";
import type { EngineOptions } from "../core/options.js";
import { causeKey } from "../core/sameness.js";
import { loadGame } from "../engines/game-module.js";
import { withPool } from "../engines/pool.js";
import { EngineChoices } from "../engines/resolve.js";
import { readCase, writeCase } from "../files/cases.js";
import { readChecked, writeJson } from "../files/json.js";
import { distinctCauses } from "../findings/group.js";
import { fresh } from "../findings/probe.js";
import { Journal } from "./journal.js";

/** Filing findings: as a regression case once it is clear who is right, or as a known divergence until it is fixed. */

export interface KeepOptions extends EngineOptions {
  right: string;
  name: string;
  regressions: string;
}

/** Returns the new file, and the name of the engine whose output it holds. */
export async function keepCase(source: string, options: KeepOptions): Promise<{ file: string; engine: string }> {
  const name = options.name.trim().replace(/\s+/g, "-");
  if (!/^\w[\w.-]{0,99}$/.test(name))
    throw badInput("--name: use up to 100 letters, digits, dots and hyphens, such as token-stands-at-its-marker");
  const file = join(options.regressions, `${name}.json`);
  if (existsSync(file)) throw badInput(`--name: ${file} exists already; choose another name, or remove that file`);
  const loaded = await loadGame(options.game);
  const kept = await readCase(source, loaded.game);
  const choices = new EngineChoices(loaded, options);
  const place = choices.placeOf(options.right, "--right");
  const rig = await choices.rig();
  const engine = rig.engines[place].record.name;
  const answer = (await withPool(rig, undefined, (pool) => fresh(pool)(kept))).answers[place];
  if ("fault" in answer) throw badInput(`--right: ${engine} ${answer.message}, so it has no output to keep`);
  writeCase(file, { ...kept, expect: "frames" in answer ? { frames: answer.frames } : { error: answer.error } });
  return { file, engine };
}

export interface KnownOptions {
  /** The folder of the run. */
  from: string;
  /** The file of known divergences; made if it is missing. */
  known: string;
  reason: string;
  avoid?: string[];
  until?: string;
}

/** Adds groups, by id or number, to the entry with that reason. Each distinct cause among them gets a witness. Returns the witnesses' files. */
export async function fileAsKnown(names: readonly string[], options: KnownOptions): Promise<string[]> {
  const { from, known: file, reason, avoid, until } = options;
  if (reason.trim() === "") throw badInput("--reason: must not be empty");
  const { groups } = await readChecked(join(from, "result.json"), (schemas) => schemas.resultFile);
  const journal = await Journal.open(from);
  const entries = existsSync(file) ? await readChecked(file, (schemas) => schemas.knownFile) : [];
  const members = names.flatMap((name) => {
    const group =
      groups.find(({ id }) => id === name.toLowerCase()) ??
      (/^\d{1,4}$/.test(name) ? groups[Number(name) - 1] : undefined);
    if (group) return distinctCauses(group.members.flatMap((member) => journal.record.findings.get(member) ?? []));
    const list = groups.map(({ id, title }, i) => `\n  ${i + 1}. ${id ?? ""} ${title}`).join("");
    throw badInput(`${from}: has no group "${name}". Its groups:${list || " none"}`);
  });
  const pathOf = (cause: Cause): string => `known/${hash("sha1", causeKey(cause)).slice(0, 8)}.json`;
  const witnesses = new Map(members.map(({ name, cause }) => [pathOf(cause), journal.failure(name)]));
  for (const [path, { case: shown, symptom }] of witnesses)
    writeCase(join(dirname(file), path), { ...shown, origin: { ...shown.origin, symptom } });

  const old = entries.find((entry) => entry.reason === reason);
  const witness = [...new Set([old?.witness ?? [], ...witnesses.keys()].flat())];
  const entry = { ...old, reason, witness, ...(avoid && { avoid }), ...(until && { until }) };
  writeJson(file, old ? entries.with(entries.indexOf(old), entry) : [...entries, entry]);
  return [...witnesses.keys()].map((path) => join(dirname(file), path));
}
