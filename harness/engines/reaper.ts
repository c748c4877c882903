import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

// No handler runs after `kill -9`, so a small shell outlives the rig by a moment. It holds the latest list of process
// groups, and when its input ends it kills them and removes the scratch folder.
const REAPER = `while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- "$1"`;

const groups = new Set<number>();
let reaper: { input: Socket; scratch: string } | undefined;

function started(): { input: Socket; scratch: string } {
  if (reaper) return reaper;
  const scratch = mkdtempSync(join(tmpdir(), "diffrig-"));
  const shell = spawn("sh", ["-c", REAPER, "sh", scratch], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  reaper = { input: shell.stdin as Socket, scratch };
  // Without the shell, the handler below still cleans up after any end but a kill.
  shell.on("error", () => {});
  reaper.input.on("error", () => {});
  shell.unref();
  reaper.input.unref();
  process.once("exit", () => groups.forEach(killGroup));
  return reaper;
}

function tell(): void {
  started().input.write(`${[...groups].join(" ")}\n`);
}

export function watchGroup(leader: number): void {
  groups.add(leader);
  tell();
}

export function killGroup(leader: number): void {
  if (!groups.delete(leader)) return;
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The whole group has ended by itself.
  }
  tell();
}

/** A new folder that is removed when the rig ends, however it ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(started().scratch, "work-"));
}
