import { killGroup, watchGroup } from "./reaper.js";

type CommandOptions = {
  cwd?: string;
  shell?: boolean;
  timeout?: number;
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
};

/** `failure` is such as "exited with code 3", and absent if the command succeeded. */
type Ended = { stdout: string; stderr: string; failure?: string };

const WHOLE_OUTPUT = { stdin: "ignore", maxBuffer: 2 ** 28, stripFinalNewline: false, reject: false } as const;

/** A git hook sets these, and they would turn every git command to the user's own repository and index. */
export const NO_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_PREFIX: undefined,
};

/** Runs a command to its end, such as a build. If the signal aborts, the command is killed and this rejects. */
export async function runCommand(
  file: string,
  args: string[],
  { signal, ...own }: CommandOptions = {},
): Promise<Ended> {
  const { execa } = await import("execa");
  const env = { ...NO_REPOSITORY, ...own.env };
  const running = execa(file, args, {
    ...own,
    ...WHOLE_OUTPUT,
    env,
    detached: true,
    cancelSignal: signal,
    killSignal: 9,
  });
  // execa kills only the command itself. Its process group holds what it has started, which would keep the pipes open.
  const { pid } = running;
  if (pid !== undefined) {
    watchGroup(pid, running);
    running.once("exit", () => killGroup(pid));
  }
  const { stdout = "", stderr = "", failed, exitCode, shortMessage } = await running;
  signal?.throwIfAborted();
  return { stdout, stderr, failure: exitCode ? `exited with code ${exitCode}` : failed ? shortMessage : undefined };
}
