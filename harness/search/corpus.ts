/**
 * A corpus is a folder of case files and nothing else, so copying two together merges them. Each file is named for its
 * case, and is written whole before any other is removed, so a run may be killed at any moment.
 */
import { hash } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { AnyCase } from "../core/case.js";
import { badInput } from "../core/errors.js";
import type { LoadedGame } from "../core/game.js";
import { isInside } from "../engines/tree.js";
import { caseText, filesIn, readCase } from "../files/cases.js";
import { writeText, writing } from "../files/json.js";
import { textOf } from "../findings/size.js";

export function idOf(named: AnyCase): string {
  return hash("sha1", textOf(named)).slice(0, 12);
}

export interface CorpusCase {
  case: AnyCase;
  /** The user has added, renamed or edited its file, so the rig never removes it. */
  isUsers: boolean;
}

export class Corpus {
  /** The ids of the rig's own files that this run has read or written. Those of a run beside it are left alone. */
  readonly #own = new Set<string>();

  private constructor(
    readonly folder: string,
    readonly cases: readonly CorpusCase[],
  ) {
    for (const { case: read, isUsers } of cases) if (!isUsers) this.#own.add(idOf(read));
  }

  /** `others` are the folders that the run also reads or writes. */
  static async open(folder: string, game: LoadedGame, others: (string | undefined)[]): Promise<Corpus> {
    const shared = others.find((other) => other !== undefined && isInside(resolve(other), resolve(folder)));
    if (folder === "" || shared !== undefined)
      throw badInput(`--corpus: needs a folder of its own${shared ? `, and ${shared} is in ${folder}` : ""}`);
    writing(folder, () => mkdirSync(folder, { recursive: true }));
    const cases: CorpusCase[] = [];
    for (const file of filesIn(folder, ".json", { recursive: true })) {
      // Another shard may have removed it since.
      const read = await readCase(file, game).catch((error) => (existsSync(file) ? Promise.reject(error) : undefined));
      if (!read) continue;
      const played = read.origin?.game ?? game.name;
      if (played !== game.name)
        throw badInput(
          `${file}: origin.game: is "${played}", and this game is "${game.name}". If they are one game, give its module name: "${played}". If not, give each game a corpus of its own.`,
        );
      cases.push({ case: read, isUsers: file !== fileOf(folder, idOf(read)) || read.expect !== undefined });
    }
    return new Corpus(folder, cases);
  }

  get size(): number {
    return this.#own.size + this.cases.filter(({ isUsers }) => isUsers).length;
  }

  /** Returns their ids. */
  add(kept: readonly AnyCase[]): string[] {
    const ofUser = new Set(this.cases.flatMap((one) => (one.isUsers ? idOf(one.case) : [])));
    return kept.map((one) => {
      const id = idOf(one);
      if (ofUser.has(id) || existsSync(fileOf(this.folder, id))) return id;
      // Shards that share the folder may write one case at once.
      writeText(fileOf(this.folder, id), caseText(one), join(this.folder, `.${process.pid}.part`));
      this.#own.add(id);
      return id;
    });
  }

  /** Makes these the rig's own cases in the folder. */
  keepOnly(kept: readonly AnyCase[]): void {
    const ids = new Set(this.add(kept));
    for (const id of this.#own) {
      if (ids.has(id)) continue;
      writing(this.folder, () => rmSync(fileOf(this.folder, id), { force: true }));
      this.#own.delete(id);
    }
  }
}

function fileOf(folder: string, id: string): string {
  return join(folder, `${id}.json`);
}
