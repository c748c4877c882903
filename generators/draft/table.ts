import {
  type Card,
  type Effect,
  effectsOf,
  type Level,
  type LevelMinion,
  type LevelPlayer,
  LIMITS,
  opponentOf,
  PLAYERS,
  type Player,
  quote,
  type Tile,
} from "../model.js";
import type { Choices } from "./choices.js";
import type { Standing } from "./forecast.js";
import type { Sheet } from "./sheet.js";

/** How often the table picks each variation of a command. */
const CHANCE = {
  activePlayer: 0.65,
  summonAtSlot: 0.35,
  body: 0.5,
  startsDamaged: 0.3,
  givenNotDealt: 0.25,
  cardById: 0.2,
  minionById: 0.4,
  minionAtSlot: 0.4,
  spellAtSlot: 0.05,
  wantedTarget: 0.92,
  idleTarget: 0.1,
  minionAsTarget: 0.75,
  killByDamage: 0.4,
  bodyLostInStep: 0.3,
};
const SLOTS = [0, 0, 1, 1, 2, 3, 7, 999];
/** How many of the script's cards start in the hand. The rest arrive through give commands. */
const DEALT_AHEAD = 5;
/** A minion with this much Health is taken to survive being a card's target. */
const STURDY_HEALTH = 4;
/** Strangers are fractions, so a row counts as full a little before its limit. */
const NEARLY_FULL = LIMITS.row - 0.5;
const KILLED_FOR_ROOM = 3;

/** Writes the commands that act on the table, and keeps the forecast in step with them. */
export class Table {
  readonly minions: LevelMinion[] = [];
  /** The cards that the script has played. */
  readonly played: Card[] = [];
  /** Armored, so that games last. */
  readonly players: LevelPlayer[] = [{ armor: 999 }, { armor: 999 }];

  constructor(
    private readonly sheet: Sheet,
    private readonly choices: Choices,
    /** Picks a tile for a body. */
    private readonly anyTile: () => Tile,
  ) {}

  /** A player whose row has room, mostly the active one. */
  anyPlayer(): Player {
    const { random, now } = this.sheet;
    const player = random.chance(CHANCE.activePlayer) ? now.active : random.pick(PLAYERS);
    return now.row(player) < LIMITS.row - 1 ? player : opponentOf(player);
  }

  summon(card: Card, player = this.anyPlayer(), place: { at?: Tile; trapped?: boolean } = {}): Standing {
    const { sheet } = this;
    const { random } = sheet;
    const slot = random.chance(CHANCE.summonAtSlot) ? random.pick(SLOTS) : undefined;
    const at = place.at ?? (sheet.on("bodies") && random.chance(CHANCE.body) ? this.anyTile() : undefined);
    const standing: Standing = {
      card,
      player,
      health: card.health ?? 1,
      hasBody: at !== undefined,
      trapped: place.trapped,
    };
    if (sheet.begun) {
      this.#makeRoom(player);
      sheet.say(
        `summon ${player} ${quote(card.name)}${slot === undefined ? "" : ` slot ${slot}`}${at ? ` at ${at}` : ""}`,
      );
    } else if (Math.max(sheet.now.row(player), this.#levelRow(player)) < LIMITS.row) {
      const health = random.chance(CHANCE.startsDamaged) ? random.int(1, standing.health) : undefined;
      Object.assign(standing, { health: health ?? standing.health, awake: true });
      standing.id = this.minions.push({
        card: card.name,
        ...(player === 1 && { player }),
        ...(health && { health }),
        ...(slot !== undefined && { slot }),
        ...(at && { at }),
      });
    } else return standing;
    sheet.now.minions.push(standing);
    return standing;
  }

  /** Puts the card in that hand, and returns how a command can name it. */
  hand(card: Card, player: Player): string {
    const { sheet } = this;
    const dealt = this.players[player].hand ?? [];
    if (!sheet.begun && dealt.length >= LIMITS.hand) return quote(card.name);
    const given = sheet.begun && (dealt.length >= DEALT_AHEAD || sheet.random.chance(CHANCE.givenNotDealt));
    if (given) sheet.say(`give ${player} ${quote(card.name)}`);
    else this.players[player].hand = [...dealt, card.name];
    sheet.now.hands[player]++;
    // Once the script has begun, the level has all its minions, and so the ids of hand 0 are known.
    const byId = !given && player === 0 && sheet.begun && sheet.random.chance(CHANCE.cardById);
    return byId ? `#${this.minions.length + dealt.length + 1}` : quote(card.name);
  }

  play(card: Card): void {
    const { sheet } = this;
    const player = sheet.now.active;
    const isMinion = card.type === "minion";
    // In a full hand, a given card would burn.
    if (sheet.now.hands[player] >= LIMITS.hand) return;
    if (isMinion) this.#makeRoom(player);
    const named = this.hand(card, player);
    const trigger = isMinion ? "battlecry" : undefined;
    const effects = effectsOf(card, trigger);
    const atSlot = sheet.random.chance(isMinion ? CHANCE.minionAtSlot : CHANCE.spellAtSlot);
    const slot = atSlot ? ` slot ${sheet.random.int(0, 3)}` : "";
    sheet.say(`play ${named}${this.aim(effects)}${slot}`);
    sheet.now.hands[player]--;
    this.played.push(card);
    if (isMinion) sheet.now.minions.push({ card, player, health: card.health ?? 1, hasBody: sheet.on("step") });
    this.ran(effects, player, trigger);
  }

  /** Returns the `on` part of a command. Mostly there is one only if the effects have use for a target. */
  aim(effects: Effect[]): string {
    const { random, now } = this.sheet;
    const wanted = effects.some(
      ({ target, on }) => on === "chosen" || target === "chosen" || typeof target === "object",
    );
    if (!random.chance(wanted ? CHANCE.wantedTarget : CHANCE.idleTarget)) return "";
    const [minion] = random.chance(CHANCE.minionAsTarget) ? this.some(1) : [];
    if (minion && wanted) now.loseSightOf((other) => other === minion && other.health < STURDY_HEALTH);
    return ` on ${minion ? this.nameOf(minion) : `hero${random.pick(PLAYERS)}`}`;
  }

  /** Picks from 1 to `most` of the minions that are probably in play. */
  some(most: number): Standing[] {
    const { random, now } = this.sheet;
    return random.shuffled(now.minions).slice(0, random.int(1, most));
  }

  nameOf({ id, card }: Standing): string {
    return id !== undefined && this.sheet.random.chance(CHANCE.minionById) ? `#${id}` : quote(card.name);
  }

  damage(amount: number, minions: Standing[], heroes: readonly Player[] = []): void {
    const names = [...minions.map((minion) => this.nameOf(minion)), ...heroes.map((player) => `hero${player}`)];
    if (names.length === 0) return;
    this.sheet.say(`damage ${amount} ${this.sheet.random.shuffled(names).join(" ")}`);
    for (const { card, player } of minions) this.ran(effectsOf(card, "selfDamaged"), player, "selfDamaged");
    this.wound(minions, amount);
  }

  kill(minions: Standing[]): void {
    const { sheet } = this;
    if (minions.length === 0) return;
    if (sheet.on("damage") && sheet.random.chance(CHANCE.killByDamage)) {
      const enough = Math.max(...minions.map(({ health }) => health));
      this.damage(Math.min(999, enough + sheet.random.pick([0, 0, 5])), minions);
      return;
    }
    sheet.say(`destroy ${minions.map((minion) => this.nameOf(minion)).join(" ")}`);
    this.wound(minions, Number.POSITIVE_INFINITY);
  }

  end(): void {
    const { active, minions } = this.sheet.now;
    this.sheet.say("end");
    for (const { card, player } of minions)
      if (player === active) this.ran(effectsOf(card, "endOfTurn"), player, "endOfTurn");
    const { now } = this.sheet;
    now.active = opponentOf(active);
    now.minions = now.minions.map((minion) => ({ ...minion, awake: true, attacks: 0 }));
  }

  afterStep(): void {
    const { sheet } = this;
    const trapped = sheet.now.minions.filter((minion) => minion.trapped);
    this.wound(trapped, Number.POSITIVE_INFINITY);
    sheet.now.loseSightOf(({ hasBody }) => hasBody === true && sheet.random.chance(CHANCE.bodyLostInStep));
  }

  /** Notes that the last command has run these effects, and answers the choices that they ask. */
  ran(effects: Effect[], owner: Player, trigger?: string): void {
    this.choices.answer(effects, ownedBy(owner, this.sheet.now.minions), trigger);
    this.sheet.now.run(effects, owner);
  }

  /** Notes that the last command has hurt these minions, and answers the choices that their deaths ask. */
  wound(minions: Standing[], amount: number): void {
    const all = this.sheet.now.minions;
    const hurt = all.filter(({ card, id }) => minions.some((minion) => minion.card === card && minion.id === id));
    const dead = hurt.filter(({ health }) => health <= amount);
    const survivors = all.filter((minion) => !dead.includes(minion));
    for (const { card, player } of dead)
      this.choices.answer(effectsOf(card, "deathrattle"), ownedBy(player, survivors), "deathrattle");
    this.sheet.now.hit(hurt, amount);
  }

  toLevel(): Pick<Level, "minions" | "players"> {
    return {
      ...(this.minions.length > 0 && { minions: this.minions }),
      ...(this.sheet.on("cards") && { players: this.players }),
    };
  }

  /** The forecast may have lost sight of some of these. */
  #levelRow(player: Player): number {
    return this.minions.filter((minion) => (minion.player ?? 0) === player).length;
  }

  #makeRoom(player: Player): void {
    const { now, begun } = this.sheet;
    if (now.row(player) >= (begun ? NEARLY_FULL : LIMITS.row))
      this.kill(ownedBy(player, now.minions).slice(0, KILLED_FOR_ROOM));
  }
}

function ownedBy(player: Player, minions: readonly Standing[]): Standing[] {
  return minions.filter((minion) => minion.player === player);
}
