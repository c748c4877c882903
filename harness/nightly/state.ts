/**
 * The folder in which the nights are kept. It has no index: each run's own folder tells its date and whether it counts, so
 * a kill, a re-run or a partly restored cache cannot put the state out of step.
 *
 * - `DATE/` is the last try at that night, and `DATE~TIME/` an earlier one.
 * - `shards/` has the shards, which never count by themselves.
 * - `latest` links to the night that was last begun.
 */

import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { badInput, isTrouble, RigError } from "../core/errors.js";
import type { Shard } from "../core/seeds.js";
import { writeText, writing } from "../files/json.js";
import { holderOf } from "../files/lock.js";
import { FILES, Journal } from "../run/journal.js";
import { type Try, tryOf } from "./try.js";

/** A night's corpus is this folder in its own. */
export const CORPUS = "corpus";
/** This many nights that counted are kept before tonight's. */
const KEPT_NIGHTS = 7;
const [SHARDS, LATEST] = ["shards", "latest"];
const DATED = /^\d{4}-\d\d-\d\d(~|$)/;
/** All that a try leaves if it ends before its first seed. */
const UNBEGUN = /^(\.lock|corpus(\/[\da-f]{12}\.json)?)$/;

export class Nights {
  private constructor(
    readonly folder: string,
    readonly game: string,
    /** By date, and then by the time at which they began. */
    readonly tries: readonly Try[],
    /** The runs that cannot be read. */
    readonly damaged: readonly { folder: string; why: string }[],
  ) {}

  static async open(folder: string, game: string): Promise<Nights> {
    const [tries, damaged] = [[] as Try[], [] as Nights["damaged"][number][]];
    const shards = foldersIn(join(folder, SHARDS));
    for (const path of [...foldersIn(folder), ...shards].filter(holdsRun)) {
      let played = game;
      try {
        const journal = await Journal.open(path);
        played = journal.record.progress.plan.game;
        tries.push(...[tryOf(path, journal, shards.includes(path)) ?? []].flat());
      } catch (error) {
        if (!isTrouble(error)) throw error;
        damaged.push({ folder: path, why: error.message });
      }
      if (played !== game)
        throw badInput(
          `${path}: is a night of "${played}", and this game is "${game}". If they are one game, give its module name: "${played}". If not, name another folder with --out.`,
        );
    }
    const order = ({ date, triedAt }: Try): string => date + triedAt;
    tries.sort((x, y) => (order(x) < order(y) ? -1 : 1));
    return new Nights(folder, game, tries, damaged);
  }

  reopened(): Promise<Nights> {
    return Nights.open(this.folder, this.game);
  }

  folderOf(date: string, shard?: Shard): string {
    return shard ? join(this.folder, SHARDS, String(shard.index)) : join(this.folder, date);
  }

  /** The last try at each shard of that night. */
  shardsOf(date: string): Try[] {
    const all = this.tries.filter((one) => one.shard && one.date === date);
    const last = all.filter(({ shard }) => shard?.count === all.at(-1)?.shard?.count);
    return [...new Map(last.map((one) => [one.shard?.index, one])).values()];
  }

  /** The last few nights before that date that counted, and every try whose findings none of those has taken up. */
  kept(date: string): Try[] {
    const counted = this.tries.filter((one) => one.counts && one.date < date);
    const recent = [...new Map(counted.map((one) => [one.date, one])).values()].slice(-KEPT_NIGHTS);
    const taken = new Set(counted.flatMap(({ journal }) => journal.record.progress.night?.taken ?? []));
    return this.tries.filter((one) => recent.includes(one) || !taken.has(one.id));
  }

  /** Makes the folder, and keeps it out of git unless it holds files of the user's. */
  prepare(): void {
    writing(this.folder, () => mkdirSync(this.folder, { recursive: true }));
    const isOwn = (name: string): boolean => DATED.test(name) || name === SHARDS || name === LATEST;
    if (readdirSync(this.folder).every(isOwn))
      writeText(join(this.folder, ".gitignore"), "*\n", join(this.folder, `.${process.pid}.part`));
  }

  /** Moves an earlier try out of this folder's way. It refuses a folder of the user's, which would later be removed with the night. */
  makeRoom(folder: string): void {
    const holder = holderOf(folder);
    if (holder) throw new RigError("taken", `${folder}: is in use by another run (process ${holder})`);
    if (holdsRun(folder)) writing(folder, () => renameSync(folder, `${folder}~${Date.now()}`));
    else if (
      existsSync(folder) &&
      !readdirSync(folder, { recursive: true, encoding: "utf8" }).every((name) => UNBEGUN.test(name))
    )
      throw notOurs(folder);
  }

  markLatest(date: string): void {
    const link = join(this.folder, LATEST);
    if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() === false) throw notOurs(link);
    writing(link, () => {
      rmSync(link, { force: true });
      symlinkSync(date, link);
    });
  }

  /** Removes what neither the night of that date nor a later one needs. */
  prune(date: string): void {
    const kept = this.kept(date);
    for (const one of this.tries) {
      const isOwn = one.shard !== undefined || DATED.test(basename(one.folder));
      if (isOwn && !kept.includes(one) && !holderOf(one.folder))
        writing(one.folder, () => rmSync(one.folder, { recursive: true }));
    }
  }
}

function notOurs(path: string): RigError {
  return new RigError("taken", `${path}: was not written by a night; move it, or name another folder with --out`);
}

/** A night that has lost its journal, but not its findings, counts too. */
function holdsRun(folder: string): boolean {
  const findings = (DATED.test(basename(folder)) ? foldersIn(folder) : []).map((finding) =>
    join(basename(finding), FILES.firstSeen),
  );
  return ["run.json", "findings.jsonl", "result.json", ...findings].some((name) => existsSync(join(folder, name)));
}

/** A link is no folder here, so `latest` is not read twice. */
function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((one) =>
    one.isDirectory() ? join(folder, one.name) : [],
  );
}
