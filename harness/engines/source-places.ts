import { existsSync, readFileSync } from "node:fs";
import { SourceMap, type SourceMapping } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { EngineSpec } from "./rig.js";

type Source = { lineStarts: number[]; map?: SourceMap; folder: string };

export class SourcePlaces {
  readonly #sources = new Map<string, Source>();

  constructor(private readonly spec: EngineSpec) {}

  /** Gives the text that a file runs as, if a loader has compiled it. Its lines must be those of the file. */
  setText(url: string, text: string): void {
    const path = fileURLToPath(url);
    this.#sources.set(path, readSource(path, path, text));
  }

  /** The place in the source that an offset in a running file comes from, through its source map if it has one. */
  of(url: string, offset: number): { file: string; line: number } {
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
    return { file: relative(built?.root ?? cwd ?? ".", file), line: (entry?.originalLine ?? line) + 1 };
  }
}

function readSource(path: string, original: string, text = readFileSync(path, "utf8")): Source {
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const [, inline, link] = /\/\/# sourceMappingURL=(?:data:\S*base64,(\S+)|(\S+))\s*$/.exec(text) ?? [];
  const mapFile = resolve(dirname(original), link ?? "");
  const json = inline
    ? Buffer.from(inline, "base64").toString()
    : link && existsSync(mapFile) && readFileSync(mapFile, "utf8");
  const map = json ? new SourceMap(JSON.parse(json)) : undefined;
  return { lineStarts, map, folder: dirname(link ? mapFile : original) };
}
