import { killGroup, watchGroup } from "./reaper.js";

export interface CommandOptions {
  cwd?: string;
  shell?: boolean;
  timeout?: number;
  signal?: AbortSignal;
}

export interface Ended {
  stdout: string;
  stderr: string;
  /** Such as "exited with code 3". Absent if it succeeded. */
  failure?: string;
}

/** Runs a command to its end, such as git or a build. If the signal aborts, the command is killed and this rejects. */
export async function runCommand(
  file: string,
  args: string[],
  { signal, ...options }: CommandOptions = {},
): Promise<Ended> {
  const { execa } = await import("execa");
  const running = execa(file, args, {
    ...options,
    detached: true,
    stdin: "ignore",
    cancelSignal: signal,
    killSignal: "SIGKILL",
    maxBuffer: 2 ** 28,
    stripFinalNewline: false,
    reject: false,
  });
  // execa kills only the command itself. Its process group holds what it has started, which would keep the pipes open.
  const { pid } = running;
  if (pid !== undefined) {
    watchGroup(pid);
    running.once("exit", () => killGroup(pid));
  }
  const { stdout = "", stderr = "", failed, exitCode, shortMessage } = await running;
  signal?.throwIfAborted();
  return { stdout, stderr, failure: exitCode ? `exited with code ${exitCode}` : failed ? shortMessage : undefined };
}
