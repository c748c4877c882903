import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { messageOf, RigError } from "../core/errors.js";

/** Makes the folder, and keeps other runs out of it until the returned function is called or this process ends. */
export function lockFolder(folder: string): () => void {
  const file = join(folder, ".lock");
  for (let tries = 0; ; tries++) {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(file, `${process.pid} ${hostname()}`, { flag: "wx" });
      return () => rmSync(file, { force: true });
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
    const [pid, host] = readFileSync(join(folder, ".lock"), "utf8").split(" ");
    return host === hostname() && process.kill(Number(pid), 0) ? Number(pid) : undefined;
  } catch {
    return undefined;
  }
}
