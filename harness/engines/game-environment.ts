/**
 * A game's module may set variables of the environment as it loads, as dotenv does. Those are its own commit's, so an
 * engine in a copy must not inherit today's, and today's engines must not inherit an older game's.
 */
import { pathToFileURL } from "node:url";
import { runCommand } from "./command.js";

const LOAD_MS = 60_000;
/** What the game prints may come before the environment. */
const TELL_ENVIRONMENT = `await import(process.argv[2]); process.stdout.write("\\n" + JSON.stringify(process.env), () => process.exit());`;

/** For each variable that loading a module has changed: its value before and after. */
type Changes = [name: string, before: string | undefined, after: string | undefined][];

/** A module is loaded once in a process, so its changes are kept. */
const todays = new Map<string, Changes>();

function changesSince(before: NodeJS.ProcessEnv): Changes {
  const names = Object.keys({ ...before, ...process.env }).filter((name) => before[name] !== process.env[name]);
  return names.map((name) => [name, before[name], process.env[name]]);
}

function setEnvironment(wanted: NodeJS.ProcessEnv): void {
  for (const [name, value] of changesSince(wanted)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
}

/** The environment as the user gave it. */
export function givenEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const [name, before, after] of [...todays.values()].flat().reverse())
    if (env[name] === after) env[name] = before;
  return env;
}

export async function loadingToday<T>(file: string, load: () => Promise<T>): Promise<T> {
  const before = { ...process.env };
  const loaded = await load();
  if (!todays.has(file)) todays.set(file, changesSince(before));
  return loaded;
}

/** The environment once a copy's game has loaded. That takes a process of its own, since the game may read the current folder. */
export async function environmentAfter(
  file: string,
  cwd: string,
  given: NodeJS.ProcessEnv,
): Promise<NodeJS.ProcessEnv> {
  const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  const args = ["--input-type=module", "-e", TELL_ENVIRONMENT, "diffrig", pathToFileURL(file).href];
  const { stdout, failure } = await runCommand(process.execPath, args, {
    cwd,
    env: { ...unset, ...given },
    timeout: LOAD_MS,
  });
  // A game that does not load is refused when its engine starts.
  const told = failure ? undefined : /\n(\{.*\})$/.exec(stdout)?.[1];
  return { ...unset, ...(told ? JSON.parse(told) : given) };
}

/** Loads a copy's game in this process, in its own environment. */
export async function loadingIn<T>(env: NodeJS.ProcessEnv, load: () => Promise<T>): Promise<T> {
  const now = { ...process.env };
  setEnvironment(env);
  return load().finally(() => setEnvironment(now));
}
