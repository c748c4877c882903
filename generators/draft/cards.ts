import { cardsIn, STOCK_FOLDER } from "../card-folder.js";
import { type Card, type Clause, type Level, LIMITS, nodesIn } from "../model.js";
import { MECHANICS } from "../registry.js";
import type { Draft } from "./draft.js";

const NAMES =
  "Ash Birch Cedar Dune Elm Fern Gale Holly Ivy Jade Kelp Lark Moss Nettle Oak Pine Quill Reed Sage Thorn".split(" ");

/** The cards that the level registers: synthesized ones, and copies of stock ones or of the user's. */
export class Cards {
  /** Names to use up before the plain ones. */
  readonly oddNames: string[] = [];
  readonly #registered = new Map<string, Card>();
  /** Minions that can be summoned anywhere: the script owes them no answers, and they name only earlier cards. */
  readonly #tokens: Card[] = [];
  readonly #users: ReadonlyMap<string, Card>;
  #offered: string[] | undefined;
  #made = 0;

  constructor(
    private readonly draft: Draft,
    folder?: string,
  ) {
    this.#users = folder === undefined ? new Map() : cardsIn(folder);
  }

  get all(): Card[] {
    return [...this.#registered.values()];
  }

  freshName(): string {
    const odd = this.draft.random.chance(0.4) ? this.oddNames.pop() : undefined;
    const round = Math.floor(this.#made / NAMES.length);
    // Seven steps at a time, so that the order of creation is not the sorted order.
    const name = odd ?? `${NAMES[(this.#made++ * 7 + 3) % NAMES.length]}${round > 0 ? ` ${round}` : ""}`;
    return this.#users.has(name) ? this.freshName() : name;
  }

  /** A card that is not registered yet. Minions are a hit or two from death. */
  sketch(type: Card["type"], text: Clause[], fields: Partial<Card> = {}): Card {
    const { random } = this.draft;
    const usual = text.findIndex(({ kind }) => kind === "trigger") + 1;
    return {
      name: fields.name ?? this.freshName(),
      type,
      cost: random.pick([0, 1, 2, 3, 3, 4, 5, 7, 8, 9, 10]),
      ...(type === "minion" && { attack: random.int(0, 4), health: random.pick([1, 1, 2, 2, 3, 4, 6, 9]) }),
      split: random.chance(0.7) ? usual : random.int(0, text.length),
      text,
      ...fields,
    };
  }

  make(type: Card["type"], text: Clause[], fields?: Partial<Card>): Card {
    const card = this.sketch(type, text, fields);
    this.#registered.set(card.name, card);
    return card;
  }

  /** A minion with whatever text the active mechanics give it. */
  minion(): Card {
    const { random, text } = this.draft;
    if (this.#tokens.length > 2 && random.chance(0.35)) return random.pick(this.#tokens);
    const card =
      (random.chance(this.#users.size > 0 ? 0.6 : 0.3) ? this.offer("minion") : undefined) ??
      this.make("minion", text.around());
    if (!this.draft.table.asksChoices(card)) this.#tokens.push(card);
    return card;
  }

  /** A minion for an effect to name. It makes no text, or writing one card would never end. */
  token(): Card {
    if (this.#tokens.length === 0 || this.draft.random.chance(0.1)) this.#tokens.push(this.make("minion", []));
    return this.draft.random.pick(this.#tokens);
  }

  /** A stock card that an active mechanic names, or one of the user's. */
  offer(type: Card["type"]): Card | undefined {
    const { random, swarm, table } = this.draft;
    const allowed = (name: string): boolean =>
      MECHANICS.every((mechanic) => !mechanic.stock?.includes(name) || swarm.allowed.includes(mechanic));
    this.#offered ??= swarm.active.flatMap(({ stock = [] }) => stock);
    const names = this.#users.size > 0 && random.chance(0.7) ? [...this.#users.keys()] : this.#offered;
    for (let tries = 0; tries < 4 && names.length > 0; tries++) {
      const name = random.pick(names);
      const card = this.#lookUp(name);
      const fits = card?.type === type && (this.#users.has(name) || allowed(name));
      if (fits && (type !== "minion" || !table.asksChoices(card))) return this.#carry(card);
    }
    return undefined;
  }

  toLevel(): Pick<Level, "cards"> {
    const { random, size, text } = this.draft;
    for (
      let left = this.draft.on("cards") ? random.int(...size.spareCards) : 0;
      left > 0 && this.#registered.size < LIMITS.cards - 8;
      left--
    ) {
      this.make("minion", text.around());
    }
    return this.#registered.size > 0 ? { cards: this.all } : {};
  }

  #lookUp(name: string): Card | undefined {
    return this.#users.get(name) ?? cardsIn(STOCK_FOLDER).get(name);
  }

  /** Registers it with every card that it names, so that the case stands alone. */
  #carry(card: Card): Card {
    if (this.#registered.has(card.name)) return card;
    this.#registered.set(card.name, card);
    for (const { card: name } of nodesIn(card.text)) {
      const named = typeof name === "string" ? this.#lookUp(name) : undefined;
      if (named) this.#carry(named);
    }
    return card;
  }
}
