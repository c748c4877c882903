import { badInput, messageOf } from "./errors.js";
import type { Game, LoadedGame, Tolerance } from "./game.js";
import { wordsOf } from "./program.js";
import { listed } from "./words.js";
// The library loads this file at once, and so takes hold of the real timers before a test can mock them.
import "./timers.js";

type Kind = "string" | "number" | "function" | "object" | "list";
type Members = Record<string, Kind>;

export const GAME_MEMBERS: Record<keyof Game, Kind> = {
  name: "string",
  version: "number",
  generate: "function",
  engines: "object",
  discard: "function",
  normalize: "function",
  tolerance: "object",
  known: "list",
  invariants: "list",
  relations: "list",
  relationsEvery: "number",
  mechanics: "list",
  reach: "object",
  checkOptions: "function",
  checkCase: "function",
  shrinkPasses: "list",
  parts: "function",
  symptom: "function",
  traits: "function",
  variations: "list",
  commonTraits: "list",
  refusal: "function",
  showsState: "function",
  rules: "function",
  specCases: "function",
  render: "object",
  canary: "string",
  route: "object",
  asPlayed: "function",
  skips: "function",
};
const ENGINE_MEMBERS: Members = { start: "function", step: "function", show: "function", moves: "function" };

/** Returns the game with its defaults filled in, or throws an error that names the member that is wrong. */
export function checkedGame(value: unknown, where: string, defaultName: string): LoadedGame {
  if (kindOf(value) !== "object")
    throw badInput(`${where}: its default export must be a Game, with a "generate" function`);
  const given = value as Record<string, unknown>;
  checkMembers(given, GAME_MEMBERS, ["generate"], `${where}: `);
  for (const [name, engine] of Object.entries(given.engines ?? {})) {
    const isBuilt = kindOf(engine) === "object" && "entry" in engine;
    if (typeof engine === "string" || typeof engine === "function" || isBuilt) continue;
    const at = `${where}: engines.${name}: `;
    if (kindOf(engine) !== "object")
      throw badInput(`${at}must be a command, a function, an object with "start" and "step", or one with "program"`);
    checkSpelling(engine, ["program"], at);
    if ("program" in engine && !("step" in engine)) checkProgram(engine, at);
    else checkMembers(engine, ENGINE_MEMBERS, ["start", "step"], at);
  }
  if (given.tolerance) checkTolerance(given.tolerance as Record<string, unknown>, `${where}: tolerance: `);
  for (const [i, rule] of ((given.known ?? []) as Record<string, unknown>[]).entries()) {
    checkOnly({ ...rule }, { reason: "string", when: "function" }, ["reason", "when"], `${where}: known[${i}]: `);
    if (rule.reason === "") throw badInput(`${where}: known[${i}]: "reason" must not be empty`);
  }
  // A game may be an instance of a class, whose methods a spread would lose.
  const member = (name: string): unknown => (typeof given[name] === "function" ? given[name].bind(given) : given[name]);
  const game = Object.fromEntries(
    Object.keys(GAME_MEMBERS).map((name) => [name, member(name)]),
  ) as unknown as Game<unknown>;
  return { ...game, name: game.name ?? defaultName, version: game.version ?? 1 };
}

function checkProgram(engine: Record<string, unknown>, at: string): void {
  checkOnly(engine, { program: "string" }, ["program"], at);
  try {
    wordsOf(engine.program as string);
  } catch (error) {
    throw badInput(`${at}"program" ${messageOf(error)}`);
  }
}

function checkTolerance(given: Record<string, unknown>, at: string): void {
  checkOnly(given, { relative: "number", absolute: "number" }, [], at);
  const { relative, absolute } = given as Tolerance;
  if (relative === undefined && absolute === undefined) throw badInput(`${at}needs "relative" or "absolute"`);
  if (relative !== undefined && !(relative >= 0 && relative < 1))
    throw badInput(`${at}"relative" must be at least 0 and less than 1, such as 1e-9`);
  if (absolute !== undefined && !(absolute >= 0 && Number.isFinite(absolute)))
    throw badInput(`${at}"absolute" must be a finite number of at least 0`);
}

/** For an object that has no members of its own. One that the rig passed over would make a run test less than was meant. */
function checkOnly(given: Record<string, unknown>, members: Members, required: string[], at: string): void {
  checkMembers(given, members, required, at);
  const other = Object.keys(given).find((name) => !Object.hasOwn(members, name));
  if (other)
    throw badInput(`${at}"${other}" is no member; it has ${listed(Object.keys(members).map((name) => `"${name}"`))}`);
}

/** An object may have members of its own, so only a name that is close to an absent known one counts as misspelt. */
export function checkSpelling(given: object, names: readonly string[], at: string): void {
  const absent = names.filter((name) => (given as Record<string, unknown>)[name] === undefined);
  for (const name of Object.keys(given).filter((key) => !names.includes(key))) {
    const meant = absent.find((known) => areClose(name.toLowerCase(), known.toLowerCase()));
    if (meant) throw badInput(`${at}"${name}" is no member; did you mean "${meant}"?`);
  }
}

function checkMembers(given: Record<string, unknown>, members: Members, required: string[], at: string): void {
  checkSpelling(given, Object.keys(members), at);
  for (const [name, kind] of Object.entries(members)) {
    const wrong = given[name] === undefined ? required.includes(name) : kindOf(given[name]) !== kind;
    if (wrong) throw badInput(`${at}"${name}" must be ${kind === "object" ? "an" : "a"} ${kind}`);
  }
}

export function kindOf(value: unknown): string {
  return Array.isArray(value) ? "list" : value === null ? "null" : typeof value;
}

/** Whether they differ by one letter or by a swap of two, or, if long, in a stretch of two letters. */
function areClose(first: string, second: string): boolean {
  let [x, y] = [first, second];
  while (x && x[0] === y[0]) [x, y] = [x.slice(1), y.slice(1)];
  while (x && x.at(-1) === y.at(-1)) [x, y] = [x.slice(0, -1), y.slice(0, -1)];
  const longest = Math.max(x.length, y.length);
  return longest <= 1 || (longest === 2 && (second.length >= 7 || x === y[1] + y[0]));
}
