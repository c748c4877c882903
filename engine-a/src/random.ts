// The random state (SEL-6), and the one way to ask for a choice (ASM-6).
import { type Choice, log, quote, type State, type Task } from "./state.js";

function advance(state: State): void {
  state.random = (state.random * 48271) % 2147483647;
}

export function randomPick<Member>(state: State, count: number, list: Member[]): Member[] {
  const rest = [...list];
  const taken: Member[] = [];
  while (taken.length < count && rest.length > 0) {
    advance(state);
    taken.push(...rest.splice(state.random % rest.length, 1));
  }
  return list.filter((member) => taken.includes(member));
}

export function* choose(state: State, kind: Choice["kind"], options: string[]): Task<string> {
  advance(state);
  const answer = yield { kind, options };
  log(state, `Chose ${kind} ${quote(answer)}`);
  return answer;
}

/** Answers a choice, or gives `undefined` to pause the game. */
export type Chooser = (choice: Choice, state: State) => string | undefined;

export const levelChooser: Chooser = ({ options }, state) =>
  state.level.randomChooser ? options[state.random % options.length] : undefined;
