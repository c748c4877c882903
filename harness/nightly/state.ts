/**
 * The folder in which the nights are kept. It has no index: each run's own folder tells its date and whether it counts, so
 * a kill, a re-run or a partly restored cache cannot put the state out of step.
 *
 * - `DATE/` is the last try at that night, and `DATE~TIME/` an earlier one.
 * - `shards/` has the shards, which never count by themselves.
 * - `latest` links to the night that was last begun.
 */

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { badInput, isTrouble } from "../core/errors.js";
import type { Night } from "../core/result.js";
import { nightOf, type Shard } from "../core/seeds.js";
import { writeText, writing } from "../files/json.js";
import { holderOf } from "../files/lock.js";
import { type Baseline, readBaseline } from "../run/baseline.js";
import { Journal } from "../run/journal.js";
import { type Lead, leadsOf } from "../run/leads.js";
import { REPORT_FILES } from "../run/publish.js";
import { groupsOf } from "../run/result.js";
import type { Earlier } from "../run/run.js";
import { whyNoEvidence } from "../run/standing.js";

/** This many nights that counted are kept before tonight's. */
const KEPT_NIGHTS = 7;
const SHARDS = "shards";
const DATED = /^\d{4}-\d\d-\d\d(~|$)/;

/** One try at a night, or at a shard of one. */
export interface Try {
  folder: string;
  date: string;
  triedAt: string;
  /** Absent for a whole night. */
  shard?: Shard;
  counts: boolean;
  compared: number;
  groups: number;
  leads: Lead[];
}

export class Nights {
  private constructor(
    readonly folder: string,
    private readonly game: string,
    /** By date, and then by the time at which they began. */
    readonly tries: readonly Try[],
    /** Why each of the others cannot be read. */
    private readonly damaged: readonly string[],
  ) {}

  static async open(folder: string, game: string): Promise<Nights> {
    const [tries, damaged] = [[] as Try[], [] as string[]];
    const shards = foldersIn(join(folder, SHARDS));
    for (const path of [...foldersIn(folder), ...shards].filter((one) => existsSync(join(one, "run.json")))) {
      let played = game;
      try {
        const journal = await Journal.open(path);
        played = journal.record.progress.plan.game;
        tries.push(...tryOf(path, journal, shards.includes(path)));
      } catch (error) {
        if (!isTrouble(error)) throw error;
        damaged.push(error.message);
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

  folderOf(date: string, shard?: Shard): string {
    return shard ? join(this.folder, SHARDS, String(shard.index)) : join(this.folder, date);
  }

  /** The last try at each shard of that night. */
  shardsOf(date: string): Try[] {
    const all = this.tries.filter((one) => one.shard && one.date === date);
    const last = all.filter(({ shard }) => shard?.count === all.at(-1)?.shard?.count);
    return [...new Map(last.map((one) => [one.shard?.index, one])).values()];
  }

  /** What the night of that date is held against. Its `own` folders are no part of that. */
  async earlier(date: string, own: readonly string[]): Promise<Earlier> {
    const damaged = [...this.damaged];
    const counted = this.tries.filter((one) => one.counts && one.date < date);
    let baseline: Baseline | undefined;
    while (!baseline && counted.length > 0) {
      baseline = await readBaseline((counted.at(-1) as Try).folder, this.game).catch((error) => {
        if (!isTrouble(error)) throw error;
        damaged.push(error.message);
        return void counted.pop();
      });
    }
    const last = counted.at(-1);
    const others = this.#kept(date).filter((one) => one.date <= date && one !== last && !own.includes(one.folder));
    const between = others.filter((one) => one.date > (last?.date ?? "") && one.date < date);
    const unproved = between.map(({ date: day, compared, groups }) => ({
      date: day,
      compared,
      groups,
      unproved: true,
    }));
    const night: Night = {
      date,
      triedAt: new Date().toISOString(),
      baseline: last?.date,
      unproved: [...new Map(unproved.map((one) => [one.date, one])).values()],
      damaged,
    };
    return { baseline, leads: others.flatMap(({ leads }) => leads), night };
  }

  /** Moves an earlier try out of this folder's way. */
  makeRoom(folder: string): void {
    const file = join(folder, "run.json");
    const holder = holderOf(folder);
    if (holder) throw badInput(`${folder}: is in use by another run (process ${holder})`);
    if (existsSync(file)) writing(folder, () => renameSync(folder, `${folder}~${Date.now()}`));
  }

  /** Makes the folder, and keeps it out of git unless it holds files of the user's. */
  prepare(): void {
    writing(this.folder, () => mkdirSync(this.folder, { recursive: true }));
    const isOwn = (name: string): boolean => DATED.test(name) || name === SHARDS || name === "latest";
    if (readdirSync(this.folder).every(isOwn))
      writeText(join(this.folder, ".gitignore"), "*\n", join(this.folder, `.${process.pid}.part`));
  }

  markLatest(date: string): void {
    const link = join(this.folder, "latest");
    writing(link, () => {
      rmSync(link, { force: true });
      symlinkSync(date, link);
    });
  }

  /** Removes what neither the night of that date nor a later one needs. */
  prune(date: string): void {
    const kept = this.#kept(date);
    for (const one of this.tries) {
      const isOwn = one.shard !== undefined || DATED.test(basename(one.folder));
      if (isOwn && !kept.includes(one) && !holderOf(one.folder))
        writing(one.folder, () => rmSync(one.folder, { recursive: true }));
    }
  }

  /** The last few nights that counted, and every try whose findings none of those has taken up. */
  #kept(date: string): Try[] {
    const counted = this.tries.filter(({ counts }) => counts);
    const recent = [...new Set(counted.flatMap((one) => (one.date < date ? one.date : [])))].slice(-KEPT_NIGHTS);
    return this.tries.filter((one) => {
      const takers = counted.filter(
        (other) => other.date >= one.date && other.date < date && other.triedAt > one.triedAt,
      );
      if (one.date >= date || takers.length === 0) return true;
      return one.counts && recent.includes(one.date) && !takers.some((other) => other.date === one.date);
    });
  }
}

/** A link is no folder here, so `latest` is not read twice. */
function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((one) =>
    one.isDirectory() ? join(folder, one.name) : [],
  );
}

/** Nothing, if it is a run of other seeds than a night's. */
function tryOf(folder: string, journal: Journal, isShard: boolean): Try[] {
  const { record } = journal;
  const { plan, startedAt = "", night, compared } = record.progress;
  const date = nightOf(plan.seeds);
  if (date === undefined) return [];
  const counts = !isShard && existsSync(join(folder, REPORT_FILES.json)) && !whyNoEvidence(record);
  const groups = groupsOf(record, journal).filter(({ known }) => known === undefined).length;
  const shard = isShard ? plan.shard : undefined;
  return [
    { folder, date, triedAt: night?.triedAt ?? startedAt, shard, counts, compared, groups, leads: leadsOf(journal) },
  ];
}
