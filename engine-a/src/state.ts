// The whole state of a game, as plain objects.
import type { Card, MinionCard, Multiplier } from "./card.js";
import type { Grid, Thing } from "./grid.js";
import type { Level } from "./level.js";

export const SIDES = [0, 1] as const;
export const FULL_HERO_HEALTH = 30;
export const MAX_HAND = 10;
export const MAX_ROW = 7;

export type Side = (typeof SIDES)[number];
export type Status = "playing" | "won" | "lost" | "draw";
export type StopReason = "Death Phase limit" | "Trigger depth limit" | "Event limit" | "Ambiguous switch";

export interface Hero {
  type: "hero";
  owner: Side;
  zone: "play";
  health: number;
  fullHealth: number;
  armor: number;
  dead: boolean;
}

export interface Bonus {
  attack: number;
  health: number;
}

export interface Minion {
  type: "minion";
  owner: Side;
  zone: "hand" | "play" | "gone";
  id: number;
  card: MinionCard;
  attack: number;
  health: number;
  fullHealth: number;
  marked: boolean;
  bonus: Bonus;
  /** COM-3. The list is replaced and never changed, so copies of a minion may share it. */
  keywords: readonly string[];
  /** COM-4. Without combat these four never change. */
  asleep: boolean;
  attacks: number;
  frozen: boolean;
  silenced: boolean;
  /** The value of `State.arrivals` once it had last entered play, which ranks it in order of play. */
  arrival: number;
  /** It stays when the body leaves the grid, and so remembers the last tile (BODY-1). */
  body: Thing | undefined;
}

export interface Spell {
  type: "spell";
  owner: Side;
  zone: "hand" | "gone";
  id: number;
  card: Card;
}

export interface Power {
  type: "power";
  owner: Side;
  zone: "play";
  card: Card;
}

export type Character = Hero | Minion;
export type HandCard = Minion | Spell;
export type Source = Minion | Spell | Power;
export type Entity = Hero | Source;

export interface Player {
  hero: Hero;
  deck: string[];
  hand: HandCard[];
  /** A removed minion stays here, as its own marker, until its Death Phase ends (SEQ-7). */
  row: Minion[];
  fatigue: number;
  power: Power | undefined;
}

/** What a text is read with. Each activation, spell and power has its own. */
export interface Context {
  source: Source;
  subject?: Entity;
  chosen?: Character | undefined;
  defender?: Character | undefined;
  picked?: Card;
}

/** A minion and the place of a trigger clause in its text (TRIG-5). */
export interface Pair {
  minion: Minion;
  place: number;
}

/** AURA-1 */
export interface Snapshot {
  multipliers: { owner: Side; multiplier: Multiplier }[];
  /** In order of play. */
  redirects: Minion[];
}

/** What is counted from the start of a Sequence. */
export interface Progress {
  events: number;
  deathPhases: number;
  /** The open activations, outermost first. */
  open: Pair[];
  arrivalsAtStart: number;
}

export interface Choice {
  kind: "base" | "donor" | "half" | "discover";
  options: string[];
}

/** Work that may pause (ASM-7): it yields each choice and is given the answer. Nothing runs until it is driven. */
export type Task<Result = void> = Generator<Choice, Result, string>;

export interface LogLine {
  depth: number;
  event: string;
}

export interface State {
  level: Level;
  cards: Map<string, Card>;
  /** The names whose present definition Assemble made. */
  assembled: Set<string>;
  grid: Grid;
  players: Player[];
  /** The minions in play, in order of play. */
  minions: Minion[];
  active: Side;
  status: Status;
  random: number;
  nextId: number;
  /** How often a minion has entered play. */
  arrivals: number;
  snapshot: Snapshot;
  sequence: Progress;
  paused: { choice: Choice; task: Task } | undefined;
  /** The events since the frame before, and why a Sequence stopped in that time. */
  log: LogLine[];
  stopped: StopReason | undefined;
}

/** Thrown to stop a Sequence (SEQ-4). */
export class Stop {
  constructor(readonly reason: StopReason) {}
}

export function log(state: State, event: string): void {
  state.log.push({ depth: state.sequence.open.length, event });
  state.sequence.events += 1;
}

export function clearLog(state: State): void {
  state.log = [];
  state.stopped = undefined;
}

export function newProgress(arrivalsAtStart: number): Progress {
  return { events: 0, deathPhases: 0, open: [], arrivalsAtStart };
}

/** Most names are like this, and need no escape. */
const PLAIN_NAME = /^[\w ()]*$/;

/** OUT-4 */
export function quote(name: string): string {
  return PLAIN_NAME.test(name) ? `"${name}"` : JSON.stringify(name);
}

export function nameOf(character: Character): string {
  return character.type === "hero" ? `hero${character.owner}` : `#${character.id}`;
}

export function isMinion(entity: Entity): entity is Minion {
  return entity.type === "minion";
}

export function isMinionInPlay(entity: Entity): entity is Minion {
  return entity.type === "minion" && entity.zone === "play";
}

/** A hero or a minion in play. */
export function isCharacter(entity: Entity): entity is Character {
  return entity.type === "hero" || isMinionInPlay(entity);
}

export function isDamaged(entity: Entity): boolean {
  return "health" in entity && entity.health < entity.fullHealth;
}

/** FX-2, and for a hero SEL-4. */
export function isDoomed(entity: Entity): boolean {
  return ("health" in entity && entity.health <= 0) || (isMinion(entity) && entity.marked);
}

/** A row without its markers. */
export function standing(player: Player): Minion[] {
  return player.row.filter(isMinionInPlay);
}
