import { type Card, type Effect, effectsOf, type Player } from "../model.js";

/** A minion that has dropped out of sight still fills a slot about this often. */
const CHANCE_STILL_IN_PLAY = 0.6;
/** What a computed `count` or `amount` is taken to be. */
const USUAL_COUNT = 2;
const USUAL_AMOUNT = 3;
/** An effect on all minions with this much harm is taken to kill half of the strangers. */
const HARM_THAT_KILLS_HALF = 2;

/** A minion that the script can name. */
export interface Standing {
  card: Card;
  player: Player;
  health: number;
  /** Known only for the level's minions. */
  id?: number;
  hasBody?: boolean;
  /** For combat: whether it has been in play since the turn began, and its attacks in this turn. */
  awake?: boolean;
  attacks?: number;
  /** It stands on a hazard, and dies in the next step. */
  trapped?: boolean;
}

/** How each type of effect changes a forecast. Each mechanic states those of its own effects. */
export type Guesses = Record<string, (forecast: Forecast, effect: Effect, owner: Player) => void>;

export const countOf = ({ count }: Effect): number => (typeof count === "number" ? count : USUAL_COUNT);
export const amountOf = ({ amount }: Effect): number => (typeof amount === "number" ? amount : USUAL_AMOUNT);

/**
 * A rough guess at the table, kept so that most commands are accepted. It is no engine: where it is wrong, a command is
 * refused, which is a case like any other.
 */
export class Forecast {
  /** The minions that are probably alive, and so can be named. */
  minions: Standing[] = [];
  /** For each row, the expected number of other minions, which the script cannot name. */
  strangers = [0, 0];
  hands = [0, 0];
  powers: (Card | undefined)[] = [];
  active: Player = 0;

  constructor(private readonly guesses: Guesses) {}

  copy(): Forecast {
    const copy = new Forecast(this.guesses);
    copy.minions = this.minions.slice();
    copy.strangers = this.strangers.slice();
    copy.hands = this.hands.slice();
    copy.powers = this.powers.slice();
    copy.active = this.active;
    return copy;
  }

  /** The expected number of minions in that player's row. */
  row(player: Player): number {
    return this.minions.filter((minion) => minion.player === player).length + this.strangers[player];
  }

  run(effects: readonly Effect[], owner: Player): void {
    for (const effect of effects) this.guesses[effect.type]?.(this, effect, owner);
  }

  /** Takes Health from these minions, and runs the Deathrattles of those that die. */
  hit(targets: readonly Standing[], amount: number): void {
    const after = this.minions.map((minion) =>
      targets.includes(minion) ? { ...minion, health: minion.health - amount } : minion,
    );
    this.minions = after.filter(({ health }) => health > 0);
    for (const { card, player, health } of after) if (health <= 0) this.run(effectsOf(card, "deathrattle"), player);
  }

  /** Guesses what an effect does that takes this much Health from all that its selector covers. */
  harm({ target }: Effect, amount: number): void {
    // Whom a compound selector covers is not worked out, so any minion that it could kill may be gone.
    if (typeof target !== "string") this.loseSightOf(({ health }) => health <= amount);
    else if (target.startsWith("all")) {
      this.strangers = this.strangers.map((n) => n / (1 + amount / HARM_THAT_KILLS_HALF));
      this.hit(this.minions, amount);
    }
  }

  /** Stops naming these minions, which may or may not be there. */
  loseSightOf(lost: (minion: Standing) => boolean): void {
    for (const { player } of this.minions.filter(lost)) this.strangers[player] += CHANCE_STILL_IN_PLAY;
    this.minions = this.minions.filter((minion) => !lost(minion));
  }
}
