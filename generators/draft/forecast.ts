import { type Card, type Effect, effectsOf, LIMITS, nodesIn, type Player } from "../model.js";

export interface Standing {
  card: Card;
  player: Player;
  health: number;
  /** Known only for the level's minions. */
  id?: number;
  hasBody?: boolean;
  /** It stands on a hazard, and dies in the next step. */
  trapped?: boolean;
}

/**
 * A rough guess at the table, kept so that most commands are accepted. It is no engine: where it is wrong, a command is
 * refused, which is a case like any other.
 */
export class Forecast {
  /** The minions that are probably alive, and so can be named. */
  minions: Standing[] = [];
  /** How many others may fill each row. */
  strangers = [0, 0];
  hands = [0, 0];
  powers: (Card | undefined)[] = [];
  active: Player = 0;

  copy(): Forecast {
    const { minions, strangers, hands, powers, active } = this;
    return Object.assign(new Forecast(), {
      minions: [...minions],
      strangers: [...strangers],
      hands: [...hands],
      powers: [...powers],
      active,
    });
  }

  row(player: Player): number {
    return this.minions.filter((minion) => minion.player === player).length + this.strangers[player];
  }

  hit(targets: readonly Standing[], amount: number): void {
    this.#hurt((minion) => (targets.includes(minion) ? amount : 0));
  }

  /** Stops naming these minions, which may or may not be there. */
  loseSightOf(lost: (minion: Standing) => boolean): void {
    for (const { player } of this.minions.filter(lost)) this.strangers[player] += 0.6;
    this.minions = this.minions.filter((minion) => !lost(minion));
  }

  run(effects: readonly Effect[], owner: Player): void {
    for (const { type, target, amount, count } of nodesIn(effects)) {
      const many = typeof count === "number" ? count : 2;
      const harm = type === "destroy" ? Number.POSITIVE_INFINITY : typeof amount === "number" ? amount : 3;
      if (type === "summon") this.strangers[owner] = Math.min(LIMITS.row, this.strangers[owner] + many);
      else if (type === "draw" || type === "createCard" || type === "assemble" || type === "discover")
        this.hands[owner] += count ? many : 1;
      else if (type === "swap") this.loseSightOf((minion) => minion === this.minions[0]);
      else if (type !== "dealDamage" && type !== "destroy") continue;
      else if (typeof target !== "string") this.loseSightOf(({ health }) => health <= harm);
      else if (target.startsWith("all")) {
        this.strangers = this.strangers.map((n) => n / (1 + harm / 2));
        this.#hurt(() => harm);
      }
    }
  }

  #hurt(harmOf: (minion: Standing) => number): void {
    const hurt = this.minions.map((minion) =>
      harmOf(minion) > 0 ? { ...minion, health: minion.health - harmOf(minion) } : minion,
    );
    this.minions = hurt.filter(({ health }) => health > 0);
    for (const { card, player, health } of hurt) if (health <= 0) this.run(effectsOf(card, "deathrattle"), player);
  }
}
