import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { messageOf, RigError } from "../core/errors.js";

const held = new Set<string>();

/** Makes the folder, and keeps other runs out of it until the returned function is called or this process ends. */
export function lockFolder(folder: string): () => void {
  const file = join(folder, ".lock");
  for (let tries = 0; ; tries++) {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(file, `${process.pid} ${hostname()} ${startOf(process.pid)}`, { flag: "wx" });
      const own = realpathSync(file);
      held.add(own);
      return () => {
        held.delete(own);
        rmSync(file, { force: true });
      };
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code !== "EEXIST" || syscall === "mkdir" || tries > 0)
        throw new RigError("write", `${file}: cannot be written: ${messageOf(error)}`);
    }
    const holder = holderOf(folder);
    if (holder)
      throw new RigError("taken", `${folder}: is in use by another run (process ${holder}); name another folder`);
    rmSync(file, { force: true });
  }
}

/** The running process that holds the folder's lock. A lock of another machine came with a copied folder, and holds nothing. */
export function holderOf(folder: string): number | undefined {
  try {
    const file = realpathSync(join(folder, ".lock"));
    const [pid, host, start] = readFileSync(file, "utf8").trim().split(" ");
    // A restarted container gives out the same host name and process ids again.
    const isSame = start ? start === startOf(Number(pid)) : Number(pid) !== process.pid || held.has(file);
    return host === hostname() && isSame && process.kill(Number(pid), 0) ? Number(pid) : undefined;
  } catch {
    return undefined;
  }
}

/** When the process started, in ticks since the boot. It is empty where there is no /proc. */
function startOf(pid: number): string {
  const stat = `/proc/${pid}/stat`;
  const fields = existsSync(stat) ? readFileSync(stat, "utf8").replace(/.*\) /s, "").split(" ") : [];
  // A process that was killed stays in /proc until its parent collects it.
  return fields[0] === "Z" ? "" : (fields[19] ?? "");
}
