/** Instruments each file once for all the processes of a job. */
import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Outline } from "./instrument.js";
import type { TraceSettings } from "./record.js";

export type CachedFile = Outline & { url: string };

/** The functions of a game's file that are the rig's to call, and no part of an engine. */
const GAME_FIELDS =
  "generate discard normalize known invariants relations reach shrinkPasses parts symptom traits variations rules render";

const INSTRUMENTER = "./instrument.cjs";
const RIG_FOLDER = new URL(".", import.meta.url).href;

/** The file's text with the tracer's calls in it. The rig's own files stay as they are. */
export function instrumented(source: string, path: string, { cache, game, withComparisons }: TraceSettings): string {
  const url = pathToFileURL(path).href;
  if (url.startsWith(RIG_FOLDER)) return source;
  // The id must be the same on any machine, and in any scratch folder.
  const name = path.includes("/node_modules/") ? path.split("/node_modules/").at(-1) : basename(path);
  const digest = hash("sha1", `${name}\n${source}`);
  const [id, file] = [Number.parseInt(digest.slice(0, 7), 16), join(cache, `${digest}.js`)];
  if (existsSync(file)) return readFileSync(file, "utf8");
  // The parser takes longer to load than most engines do, and a process that finds all in the cache needs none.
  const { instrument }: typeof import("./instrument.js") = createRequire(import.meta.url)(INSTRUMENTER);
  const { code = source, outline } =
    instrument(source, { id, withComparisons, skipped: path === game ? GAME_FIELDS.split(" ") : [] }) ?? {};
  if (outline) put(join(cache, `${id}.json`), JSON.stringify({ ...outline, url }));
  put(file, code);
  return code;
}

export function cachedFile(cache: string, id: number): CachedFile {
  return JSON.parse(readFileSync(join(cache, `${id}.json`), "utf8"));
}

/** Another engine may be reading it. */
function put(file: string, text: string): void {
  writeFileSync(`${file}.${process.pid}`, text);
  renameSync(`${file}.${process.pid}`, file);
}
