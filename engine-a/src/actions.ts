// What effects and commands do to the table, once their targets and amounts are read.
import { auraUpdate, redirected } from "./auras.js";
import type { MinionCard } from "./card.js";
import type { Tile } from "./grid.js";
import { has, lose } from "./minion-states.js";
import {
  type Character,
  isDamaged,
  log,
  type Minion,
  nameOf,
  type Side,
  type Source,
  type State,
  type Task,
} from "./state.js";
import {
  createInHand,
  enterPlay,
  freshMinion,
  isRowFull,
  newMinion,
  registered,
  removeFromPlay,
  tileOfSource,
} from "./table.js";
import { after, type Event, on, resolveBatch } from "./triggers.js";

/** FX-4: lands one hit, and returns its `damage` event, or none if a shield took it (COM-8). */
export function hit(state: State, target: Character, amount: number): Event[] {
  const taker = redirected(state, target);
  if (taker.type === "minion" && has(state, taker, "divineShield")) {
    lose(taker, "divineShield");
    log(state, `Shielded ${nameOf(taker)}`);
    return [];
  }
  let absorbed = 0;
  if (taker.type === "hero") {
    absorbed = Math.min(taker.armor, amount);
    taker.armor -= absorbed;
  }
  taker.health -= amount - absorbed;
  log(state, `Damaged ${nameOf(taker)} ${amount}`);
  return [on("damage", taker)];
}

/** FX-4 */
export function* dealDamage(state: State, targets: Character[], amount: number): Task {
  const hits: Event[] = [];
  for (const target of targets) hits.push(...hit(state, target, amount));
  yield* resolveBatch(state, hits);
}

/** FX-11 */
export function* heal(state: State, targets: Character[], amount: number): Task {
  const heals: Event[] = [];
  for (const target of targets.filter(isDamaged)) {
    const restored = Math.min(amount, target.fullHealth - target.health);
    target.health += restored;
    log(state, `Healed ${nameOf(target)} ${restored}`);
    heals.push(on("heal", target));
  }
  yield* resolveBatch(state, heals);
}

/** FX-5 */
export function* drawOne(state: State, side: Side): Task {
  const player = state.players[side];
  const name = player.deck.shift();
  if (name === undefined) {
    player.fatigue += 1;
    log(state, `Fatigue ${side} ${player.fatigue}`);
    yield* dealDamage(state, [player.hero], player.fatigue);
  } else {
    const drawn = createInHand(state, side, registered(state, name), "Drew");
    if (drawn) yield* resolveBatch(state, [on("draw", drawn)]);
  }
}

/** FX-8 */
export function mark(minions: Minion[]): void {
  for (const minion of minions) minion.marked = true;
}

/** FX-9 */
export function buff(state: State, minions: Minion[], attack: number, health: number): void {
  for (const minion of minions) {
    minion.attack += attack;
    minion.health += health;
    minion.fullHealth += health;
    log(state, `Buffed #${minion.id} ${attack}/${health}`);
  }
}

/** FX-6: how a minion arrives when it is not played. */
export function* summon(state: State, minion: Minion, place: number, tile: Tile | undefined): Task {
  enterPlay(state, minion, place, tile);
  auraUpdate(state);
  yield* resolveBatch(state, [on("summon", minion)]);
  yield* resolveBatch(state, [after("summon", minion)]);
}

/** SEQ-7 */
function placeOfToken(row: Minion[], source: Source, anchor: Source): number {
  if (source.type !== "minion") return row.length;
  if (source.zone === "gone") return row.indexOf(source);
  return anchor.zone === "hand" ? row.length : row.indexOf(anchor as Minion) + 1;
}

/** FX-6 */
export function* summonTokens(state: State, source: Source, card: MinionCard, count: number): Task {
  const { owner } = source;
  const tile = tileOfSource(state, source);
  let anchor = source;
  for (let done = 0; done < count; done++) {
    if (isRowFull(state, owner)) continue;
    const token = newMinion(state, owner, card);
    yield* summon(state, token, placeOfToken(state.players[owner].row, source, anchor), tile);
    anchor = token;
  }
}

/** FX-15 */
export function* swap(state: State, leaving: Minion, entering: Minion): Task {
  const { hand, row } = state.players[leaving.owner];
  const place = row.indexOf(leaving);
  const tile = leaving.body?.tile;
  log(state, `Swapped #${leaving.id} #${entering.id}`);

  removeFromPlay(state, leaving);
  row.splice(place, 1);
  // It is reset in place, because queues and open activations still refer to it.
  Object.assign(leaving, freshMinion(leaving.id, leaving.owner, leaving.card));
  hand[hand.indexOf(entering)] = leaving;

  yield* summon(state, entering, place, tile);
}
