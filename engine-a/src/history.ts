// The history of a game (CMD-10).
import type { Recorded } from "./parse.js";

/** An accepted command, with the answers that the chooser gave while it ran. */
export interface Played {
  command: Recorded;
  answers: string[];
}

/** A history of at least one command: its last command, and the history before that. */
export interface Link {
  last: Played;
  earlier: History;
}

/** Never changed, so that `save` need not copy it and a checkpoint can be filed under it. */
export type History = Link | undefined;

export function oldestFirst(history: History): Played[] {
  const list: Played[] = [];
  for (let link = history; link; link = link.earlier) list.push(link.last);
  return list.reverse();
}
