import { type Seeded, seedText } from "./case.js";
import { messageOf, RigError } from "./errors.js";

export interface HookWatcher {
  enter(hook: string, seeded: Seeded | undefined): void;
  leave(): void;
}

let watcher: HookWatcher | undefined;

/** Reports each call of a game's function in this thread, so that one which never returns can be named. */
export function watchHooks(given: HookWatcher): void {
  watcher = given;
}

export function hookError(hook: string, seeded: Seeded | undefined, what: string): RigError {
  const subject = hook.startsWith("the ") ? hook : `the game's ${hook}`;
  return new RigError("hook", `${subject} ${what}${seeded?.seed === undefined ? "" : ` (${seedText(seeded)})`}`);
}

export function isHookError(error: unknown): boolean {
  return error instanceof RigError && error.code === "hook";
}

/** Calls a function of the game, or other code of the user's whose name starts with "the". What it throws becomes an error that names it and the seed. */
export function inHook<T>(hook: string, seeded: Seeded | undefined, call: () => T): T {
  const fail = (error: unknown): never => {
    throw error instanceof RigError ? error : hookError(hook, seeded, `threw: ${messageOf(error)}`);
  };
  let result: T | undefined;
  watcher?.enter(hook, seeded);
  try {
    result = call();
    return result instanceof Promise ? (result.catch(fail).finally(watcher?.leave) as T) : result;
  } catch (error) {
    return fail(error);
  } finally {
    if (!(result instanceof Promise)) watcher?.leave();
  }
}
