import type { Scope } from "../mechanic.js";
import {
  type Card,
  type Effect,
  effectsOf,
  type Level,
  type LevelMinion,
  type LevelPlayer,
  LIMITS,
  nodesIn,
  PLAYERS,
  type Player,
  quote,
  type Tile,
} from "../model.js";
import type { Draft } from "./draft.js";
import { Forecast, type Standing } from "./forecast.js";

/** The choices that each effect asks. */
const CHOICES: Record<string, string[]> = { assemble: ["base", "donor", "half"], discover: ["discover"] };
/** So many of the cards that the script plays start in the hand; the others are given. */
const DEALT_AHEAD = 5;

/** Writes the commands that act on the table, and keeps the forecast in step with them. */
export class Table {
  now = new Forecast();
  readonly minions: LevelMinion[] = [];
  /** Armored, so that games last. */
  readonly players: LevelPlayer[] = [{ armor: 999 }, { armor: 999 }];
  /** The forecast before each command of the history. */
  history: Forecast[] = [];
  saved: { now: Forecast; history: Forecast[] } | undefined;
  /** Triggers that the grid doubles. */
  readonly doubled = new Set<string>();
  /** Writes the answers to choices; set only in a game that pauses. */
  answerer: ((kinds: string[]) => void) | undefined;

  constructor(private readonly draft: Draft) {}

  remember(): void {
    this.history.push(this.now.copy());
  }

  undo(): void {
    this.draft.aside("undo");
    this.now = this.history.pop() ?? this.now;
  }

  /** Notes that the script has saved. */
  save(): void {
    this.saved = { now: this.now.copy(), history: this.history.map((forecast) => forecast.copy()) };
  }

  load(): void {
    this.draft.aside("load");
    this.now = this.saved?.now.copy() ?? this.now;
    this.history = this.saved?.history.map((forecast) => forecast.copy()) ?? this.history;
  }

  /** In a game that pauses, a choice may stand only where the script knows to answer it. */
  mayAsk({ staged, depth }: Scope): boolean {
    return this.answerer === undefined || (staged === true && depth === 0);
  }

  /** Whether the card would pause this game. */
  asksChoices({ text }: Card): boolean {
    return this.answerer !== undefined && nodesIn(text).some(({ type }) => Object.hasOwn(CHOICES, String(type)));
  }

  anyPlayer(): Player {
    const { random } = this.draft;
    const player = random.chance(0.65) ? this.now.active : random.pick(PLAYERS);
    return this.now.row(player) < LIMITS.row - 1 ? player : ((1 - player) as Player);
  }

  summon(card: Card, player = this.anyPlayer(), place: { at?: Tile; trapped?: boolean } = {}): Standing {
    const { draft } = this;
    const { random } = draft;
    const slot = random.chance(0.35) ? random.pick([0, 0, 1, 1, 2, 3, 7, 999]) : undefined;
    const at = place.at ?? (draft.on("bodies") && random.chance(0.5) ? draft.board.tile() : undefined);
    const standing: Standing = {
      card,
      player,
      health: card.health ?? 1,
      hasBody: at !== undefined,
      trapped: place.trapped,
    };
    if (draft.begun || this.now.row(player) >= LIMITS.row) {
      this.#makeRoom(player);
      draft.say(
        `summon ${player} ${quote(card.name)}${slot === undefined ? "" : ` slot ${slot}`}${at ? ` at ${at}` : ""}`,
      );
    } else {
      const health = random.chance(0.3) ? random.int(1, standing.health) : undefined;
      const id = this.minions.push({
        card: card.name,
        ...(player === 1 && { player }),
        ...(health && { health }),
        ...(slot !== undefined && { slot }),
        ...(at && { at }),
      });
      Object.assign(standing, { id, health: health ?? standing.health });
    }
    this.now.minions.push(standing);
    return standing;
  }

  /** Puts the card in that hand; the result names it. */
  hand(card: Card, player: Player): string {
    const dealt = this.players[player].hand ?? [];
    if (dealt.length >= DEALT_AHEAD || (this.draft.begun && this.draft.random.chance(0.25))) {
      this.draft.say(`give ${player} ${quote(card.name)}`);
      this.now.hands[player]++;
      return quote(card.name);
    }
    this.players[player].hand = [...dealt, card.name];
    this.now.hands[player]++;
    // Once the script has begun, the level has all its minions, and so the ids of hand 0 are known.
    return player === 0 && this.draft.begun && this.draft.random.chance(0.2)
      ? `#${this.minions.length + dealt.length + 1}`
      : quote(card.name);
  }

  play(card: Card): void {
    const { draft } = this;
    const player = this.now.active;
    // A given card would burn.
    if (this.now.hands[player] >= LIMITS.hand) return;
    if (card.type === "minion") this.#makeRoom(player);
    const named = this.hand(card, player);
    const effects = effectsOf(card, card.type === "minion" ? "battlecry" : undefined);
    const slot = draft.random.chance(card.type === "minion" ? 0.4 : 0.05) ? ` slot ${draft.random.int(0, 3)}` : "";
    draft.say(`play ${named}${this.aim(effects)}${slot}`);
    this.now.hands[player]--;
    if (card.type === "minion")
      this.now.minions.push({ card, player, health: card.health ?? 1, hasBody: draft.on("step") });
    this.ran(effects, player, card.type === "minion" ? "battlecry" : undefined);
  }

  /** The `on` part of a command: mostly where the effects have use for a target. */
  aim(effects: Effect[]): string {
    const { random } = this.draft;
    const wanted = JSON.stringify(effects).includes('"chosen"');
    if (!random.chance(wanted ? 0.92 : 0.1)) return "";
    const [minion] = random.chance(0.75) ? this.some(1) : [];
    if (minion && wanted) this.now.loseSightOf((other) => other === minion && other.health < 4);
    return ` on ${minion ? this.nameOf(minion) : `hero${random.pick(PLAYERS)}`}`;
  }

  /** Up to so many of the minions that are probably in play. */
  some(most: number): Standing[] {
    return this.draft.random.shuffled(this.now.minions).slice(0, this.draft.random.int(1, most));
  }

  nameOf({ id, card }: Standing): string {
    return id !== undefined && this.draft.random.chance(0.4) ? `#${id}` : quote(card.name);
  }

  damage(amount: number, minions: Standing[], heroes: readonly Player[] = []): void {
    const names = [...minions.map((minion) => this.nameOf(minion)), ...heroes.map((player) => `hero${player}`)];
    if (names.length === 0) return;
    this.draft.say(`damage ${amount} ${this.draft.random.shuffled(names).join(" ")}`);
    for (const { card, player } of minions) this.ran(effectsOf(card, "selfDamaged"), player, "selfDamaged");
    this.#wound(minions, amount);
  }

  kill(minions: Standing[]): void {
    if (minions.length === 0) return;
    if (this.draft.on("damage") && this.draft.random.chance(0.4)) {
      this.damage(
        Math.min(999, Math.max(...minions.map(({ health }) => health)) + this.draft.random.pick([0, 0, 5])),
        minions,
      );
      return;
    }
    this.draft.say(`destroy ${minions.map((minion) => this.nameOf(minion)).join(" ")}`);
    this.#wound(minions, Number.POSITIVE_INFINITY);
  }

  end(): void {
    const { active, minions } = this.now;
    this.draft.say("end");
    for (const { card, player } of minions)
      if (player === active) this.ran(effectsOf(card, "endOfTurn"), player, "endOfTurn");
    this.now.active = (1 - active) as Player;
  }

  afterStep(): void {
    this.#wound(
      this.now.minions.filter(({ trapped }) => trapped),
      Number.POSITIVE_INFINITY,
    );
    this.now.loseSightOf(({ hasBody }) => hasBody === true && this.draft.random.chance(0.3));
  }

  /** Notes what the last command has set off, and answers the choices that it asks. */
  ran(effects: Effect[], owner: Player, trigger?: string): void {
    this.#answer(effects, owner, trigger);
    this.now.run(effects, owner);
  }

  toLevel(): Pick<Level, "minions" | "players"> {
    return {
      ...(this.minions.length > 0 && { minions: this.minions }),
      ...(this.draft.on("cards") && { players: this.players }),
    };
  }

  #wound(minions: Standing[], amount: number): void {
    const current = this.now.minions.filter(({ card, id }) =>
      minions.some((minion) => minion.card === card && minion.id === id),
    );
    const others = this.now.minions.filter((minion) => !current.includes(minion) || minion.health > amount);
    for (const { card, player, health } of current)
      if (health <= amount) this.#answer(effectsOf(card, "deathrattle"), player, "deathrattle", others);
    this.now.hit(current, amount);
  }

  #answer(effects: Effect[], owner: Player, trigger?: string, minions = this.now.minions): void {
    const kinds = this.answerer ? effects.flatMap(({ type }) => CHOICES[type] ?? []) : [];
    if (kinds.length === 0) return;
    const texts = minions.filter(({ player }) => player === owner).map(({ card }) => card.text);
    const multipliers = nodesIn(texts).filter((node) => node.type === "triggerMultiplier" && node.trigger === trigger);
    const factors = (stacking: string): number[] =>
      multipliers.filter((node) => node.stacking === stacking).map(({ factor }) => Number(factor));
    const most = Math.max(this.doubled.has(trigger ?? "") ? 2 : 1, ...factors("max"));
    const activations = factors("additive").reduce((sum, factor) => sum + factor - 1, most);
    for (let left = activations; left > 0; left--) this.answerer?.(kinds);
  }

  #makeRoom(player: Player): void {
    if (this.now.row(player) < LIMITS.row - (this.draft.begun ? 0.5 : 0)) return;
    this.kill(this.now.minions.filter((minion) => minion.player === player).slice(0, 3));
  }
}
