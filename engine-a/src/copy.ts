// A copy of a state that is not paused. What play never changes is shared: the level, definitions, tiles and powers.
// So are the grid's notes, which are checked before each use.
// Fields are written out in the order in which they are first created. An object made by `...` has another layout in
// V8, and meeting both layouts slows all the rules down. The same goes for a list made by `map`, hence `copyEach`.
import type { Grid, Thing } from "./grid.js";
import { type HandCard, type Minion, newProgress, type Player, type State } from "./state.js";

function copyEach<Member>(list: Member[], copy: (member: Member) => Member): Member[] {
  const copies: Member[] = [];
  for (const member of list) copies.push(copy(member));
  return copies;
}

function copyMinion(minion: Minion, body: Thing | undefined): Minion {
  return {
    type: "minion",
    owner: minion.owner,
    zone: minion.zone,
    id: minion.id,
    card: minion.card,
    attack: minion.attack,
    health: minion.health,
    fullHealth: minion.fullHealth,
    marked: minion.marked,
    bonus: { attack: minion.bonus.attack, health: minion.bonus.health },
    keywords: minion.keywords,
    asleep: minion.asleep,
    attacks: minion.attacks,
    frozen: minion.frozen,
    silenced: minion.silenced,
    arrival: minion.arrival,
    body,
  };
}

function copyHeld(held: HandCard): HandCard {
  if (held.type === "minion") return copyMinion(held, undefined);
  return { type: "spell", owner: held.owner, zone: held.zone, id: held.id, card: held.card };
}

function copyPlayer({ hero, deck, hand, fatigue, power }: Player, row: Minion[]): Player {
  const { owner, health, fullHealth, armor, dead } = hero;
  return {
    hero: { type: "hero", owner, zone: "play", health, fullHealth, armor, dead },
    deck: [...deck],
    hand: copyEach(hand, copyHeld),
    row,
    fatigue,
    power,
  };
}

/** Also gives the copy of each body. */
function copyGrid(source: Grid): { grid: Grid; bodies: Map<Thing, Thing> } {
  const { rows, columns, things, wordsVersion, original, notes } = source;
  const grid: Grid = { rows, columns, things: [], wordsVersion, original, notes };
  const bodies = new Map<Thing, Thing>();
  for (const thing of things) {
    const { kind, kindNumber, label, facing, tile } = thing;
    const copy = { kind, kindNumber, label, facing, tile };
    grid.things.push(copy);
    if (kind === "MINION") bodies.set(thing, copy);
  }
  return { grid, bodies };
}

/** The copy has an empty log. The snapshot and the counts are left behind, because each Sequence starts them afresh. */
export function copyState(state: State): State {
  const { grid, bodies } = copyGrid(state.grid);
  const minions = copyEach(state.minions, (minion) => copyMinion(minion, minion.body && bodies.get(minion.body)));
  const copyOf = (minion: Minion): Minion => minions[state.minions.indexOf(minion)];
  return {
    level: state.level,
    cards: new Map(state.cards),
    assembled: new Set(state.assembled),
    grid,
    players: copyEach(state.players, (player) => copyPlayer(player, copyEach(player.row, copyOf))),
    minions,
    active: state.active,
    status: state.status,
    random: state.random,
    nextId: state.nextId,
    arrivals: state.arrivals,
    snapshot: { multipliers: [], redirects: [] },
    sequence: newProgress(state.arrivals),
    paused: undefined,
    log: [],
    stopped: undefined,
  };
}
