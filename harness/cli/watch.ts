/** `replay --watch`. Each replay is a process of its own, since Node loads a game's module only once. */

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { visible } from "../core/words.js";

const POLL_MS = 200;
const IS_WATCHED = "DIFFRIG_WATCHED";

/** Whether this process is one replay of a watch. */
export function isWatched(): boolean {
  return process.env[IS_WATCHED] === String(process.ppid);
}

/** Tells the watch of files that this replay depends on, before it runs them. */
export function tellWatched(files: readonly string[]): Promise<unknown> {
  return new Promise((resolve) =>
    process.send?.(Object.fromEntries(files.map((file) => [file, stampOf(file)])), resolve),
  );
}

/** Runs this very command again whenever one of its files changes, until the signal aborts. */
export async function watch(signal: AbortSignal): Promise<void> {
  // A replay that fails to load names few files, so the earlier ones stay.
  const stamps = new Map<string, string>();
  const listings = new Map<string, string>();
  const changed = (): string | undefined =>
    ([...stamps].find(([file, stamp]) => stampOf(file) !== stamp) ??
      [...listings].find(([folder, names]) => listingOf(folder) !== names))?.[0];
  while (!signal.aborted) {
    listings.clear();
    for (const file of stamps.keys()) stamps.set(file, stampOf(file));
    const replay = fork(process.argv[1], process.argv.slice(2), {
      env: { ...process.env, [IS_WATCHED]: `${process.pid}` },
    });
    replay.on("message", (told: Record<string, string>) => {
      for (const [file, stamp] of Object.entries(told)) stamps.set(file, stamp);
    });
    const ended = once(replay, "close").then(([code]) => {
      process.exitCode = code ?? process.exitCode;
      // A failure may be for want of a file that is imported and not yet written.
      const folders = code ? [...stamps.keys()].filter((file) => !file.includes("/node_modules/")).map(dirname) : [];
      for (const folder of new Set(folders)) listings.set(folder, listingOf(folder));
      if (code !== null) console.error("Waiting for a change. Ctrl-C ends this.");
    });
    let file: string | undefined;
    while (!signal.aborted && !file) file = await sleep(POLL_MS).then(changed);
    await stop(replay, ended);
    // An editor may save in several steps.
    if (file) await sleep(POLL_MS).then(() => console.error(visible(`\n${relative(".", file) || "."} has changed.`)));
  }
}

/** Its watchdog ends its engines. */
function stop(replay: ChildProcess, ended: Promise<void>): Promise<void> {
  replay.kill("SIGKILL");
  return ended;
}

/** Hidden files are an editor's. */
function listingOf(folder: string): string {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith("."))
        .join("/")
    : "";
}

function stampOf(file: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(file);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return "gone";
  }
}
