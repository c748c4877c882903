// Copies of what a few histories gave, so that a replay (CMD-10) need not start from the level.
import type { Thing } from "./grid.js";
import type { History, Link } from "./history.js";
import { type Minion, newProgress, type State } from "./state.js";

const MAX_CHECKPOINTS = 8;
/** The commands from one checkpoint to the next. A copy costs about as much as one command. */
const SPACING = 8;

/**
 * A copy of a state that is not paused, with an empty log. What play never changes is shared: the level, definitions,
 * tiles and powers. The snapshot and the Sequence's counts are left behind, because each Sequence starts them afresh.
 */
function copyState(state: State): State {
  const things = new Set<Thing>();
  const bodies = new Map<Thing | undefined, Thing>();
  for (const thing of state.grid.things) {
    const copy = { kind: thing.kind, label: thing.label, facing: thing.facing, tile: thing.tile };
    things.add(copy);
    if (thing.kind === "MINION") bodies.set(thing, copy);
  }
  const minions = state.minions.map((minion): Minion => ({ ...minion, body: bodies.get(minion.body) }));
  return {
    ...state,
    cards: new Map(state.cards),
    assembled: new Set(state.assembled),
    grid: { ...state.grid, things },
    players: state.players.map((player) => ({
      ...player,
      hero: { ...player.hero },
      deck: [...player.deck],
      hand: player.hand.map((held) => ({ ...held })),
      row: player.row.map((minion) => minions[state.minions.indexOf(minion)]),
    })),
    minions,
    snapshot: { multipliers: [], redirects: [] },
    sequence: newProgress(state.arrivals),
    log: [],
    stopped: undefined,
  };
}

export class Checkpoints {
  /** The one that was used longest ago comes first, and is the first to be forgotten. */
  private readonly states = new Map<Link, State>();
  /** The commands that the present replay has run since its start or its last checkpoint. */
  private sinceLast = 0;

  /** Gives a copy of the latest checkpoint on the way to a history, if there is one, and the commands after it. */
  startReplay(history: History): { start: State | undefined; rest: Link[] } {
    this.sinceLast = 0;
    const rest: Link[] = [];
    for (let link = history; link; link = link.earlier) {
      const state = this.states.get(link);
      if (state) {
        this.states.delete(link);
        this.states.set(link, state);
        return { start: copyState(state), rest: rest.reverse() };
      }
      rest.push(link);
    }
    return { start: undefined, rest: rest.reverse() };
  }

  /** Is shown each state of a replay, with the number of commands still to come, and keeps a few. */
  consider(history: Link, state: State, left: number): void {
    this.sinceLast += 1;
    const wouldBeForgotten = left >= SPACING * MAX_CHECKPOINTS;
    // A paused state holds a running Task, which cannot be copied.
    if (this.sinceLast < SPACING || wouldBeForgotten || state.paused) return;
    this.sinceLast = 0;
    this.states.set(history, copyState(state));
    const [stalest] = this.states.keys();
    if (this.states.size > MAX_CHECKPOINTS) this.states.delete(stalest);
  }
}
