// The key of a position (CLI-6).
import type { Card } from "./card.js";
import { oldestFirst } from "./history.js";
import type { Level } from "./level.js";
import { oncePer } from "./once.js";
import type { Session } from "./session.js";
import { isObject } from "./shape.js";
import type { HandCard, Minion, State } from "./state.js";

function hash(text: string): string {
  // `node:crypto` is slow to load and few requests want keys, so it is loaded at the first of them.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, value[key]]),
  );
}

// A definition never changes, so it is hashed once.
const definition = oncePer((card: Card): string => hash(JSON.stringify(card, withSortedKeys)));

// A level never changes either. Its hash stands for the options and the grid's shape, and for where a history starts.
const origin = oncePer((level: Level): string =>
  hash(JSON.stringify({ ...level, cards: [...level.cards.values()].map(definition) })),
);

function figures(held: HandCard): unknown {
  if (held.type === "spell") return definition(held.card);
  const states = [[...new Set(held.keywords)].sort(), held.asleep, held.attacks, held.frozen, held.silenced];
  return [definition(held.card), held.attack, held.health, held.fullHealth, held.marked, held.bonus, states];
}

/** All that CLI-6 and COM-13 list. A minion in play is named by its rank in order of play, never by its id. */
function position(state: State): unknown {
  const rank = (minion: Minion): number => state.minions.indexOf(minion);
  return {
    status: state.status,
    active: state.active,
    random: state.random,
    minions: state.minions.map(figures),
    players: state.players.map(({ hero, fatigue, deck, hand, row, power }) => [
      hero,
      fatigue,
      deck,
      hand.map(figures),
      row.map(rank),
      power && definition(power.card),
    ]),
    things: state.grid.things.map((thing) => {
      const what = thing.kind === "MINION" ? state.minions.findIndex(({ body }) => body === thing) : thing.label;
      return `${what} ${thing.facing} ${thing.tile.x} ${thing.tile.y}`;
    }),
    cards: [...state.cards.values()].map(definition).sort(),
    assembled: [...state.assembled].sort(),
  };
}

/** What is still to run in a paused game cannot be written down, so the history that led to it stands in. */
export function keyOf({ state, history }: Session): string {
  return hash(origin(state.level) + JSON.stringify(state.paused ? oldestFirst(history) : position(state)));
}
