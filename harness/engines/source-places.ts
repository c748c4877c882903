import { existsSync, readFileSync } from "node:fs";
import { SourceMap, type SourceMapping } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fromTop } from "../files/project.js";
import type { EngineSpec } from "./rig.js";

export class SourcePlaces {
  readonly #sources = new Map<string, ReturnType<typeof readSource>>();

  constructor(private readonly spec: EngineSpec) {}

  /** The place in the source that an offset in a running file comes from, through its source map if it has one. */
  of(url: string, offset: number): { file: string; line: number } {
    const { file, line } = this.#find(url, offset);
    return { file, line };
  }

  /** A file that `of` has named, from the top of the current git repository, if it is a part of that. */
  inRepository(file: string): string | undefined {
    const { built, cwd = ".", root = "" } = this.spec;
    const path = fromTop(resolve(built?.root ?? cwd, file).replace(root, ""));
    return path?.split("/").includes("node_modules") ? undefined : path;
  }

  /** False for code that a compiler has added. */
  hasSource(url: string, offset: number): boolean {
    return this.#find(url, offset).hasSource;
  }

  #find(url: string, offset: number): { file: string; line: number; hasSource: boolean } {
    const path = fileURLToPath(url);
    const { running, built, cwd } = this.spec;
    const original = running && built ? join(built.root, relative(running.root, path)) : path;
    const source = this.#sources.get(path) ?? readSource(path, original);
    this.#sources.set(path, source);
    const line = source.lineStarts.findLastIndex((start) => start <= offset);
    const entry = source.map?.findEntry(line, offset - source.lineStarts[line]) as Partial<SourceMapping> | undefined;
    const file = entry?.originalSource
      ? resolve(source.folder, entry.originalSource.replace(/^file:\/\//, ""))
      : original;
    const hasSource = !source.map || entry?.originalSource !== undefined;
    return { file: relative(built?.root ?? cwd ?? ".", file), line: (entry?.originalLine ?? line) + 1, hasSource };
  }
}

function readSource(path: string, original: string): { lineStarts: number[]; map?: SourceMap; folder: string } {
  const text = readFileSync(path, "utf8");
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const [, inline, link] = /\/\/# sourceMappingURL=(?:data:\S*base64,(\S+)|(\S+))\s*$/.exec(text) ?? [];
  const mapFile = resolve(dirname(original), link ?? "");
  const json = inline
    ? Buffer.from(inline, "base64").toString()
    : link && existsSync(mapFile) && readFileSync(mapFile, "utf8");
  return {
    lineStarts,
    map: json ? new SourceMap(JSON.parse(json)) : undefined,
    folder: dirname(link ? mapFile : original),
  };
}
