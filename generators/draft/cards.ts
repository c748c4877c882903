import { type Card, type Clause, type Level, LIMITS, nodesIn } from "../model.js";
import type { Choices } from "./choices.js";
import type { Sheet } from "./sheet.js";
import type { Text } from "./text.js";

const NAMES =
  "Ash Birch Cedar Dune Elm Fern Gale Holly Ivy Jade Kelp Lark Moss Nettle Oak Pine Quill Reed Sage Thorn".split(" ");

/** The ready-made cards that a case may copy, by name. */
export interface CardLibrary {
  stock: ReadonlyMap<string, Card>;
  /** Those of the folder that `--cards` names. */
  users: ReadonlyMap<string, Card>;
  /** The same with that folder's combat cards. */
  usersInCombat: ReadonlyMap<string, Card>;
}

/** The cards that the level registers: synthesized ones, and copies of stock ones or of the user's. */
export class Cards {
  /** Unusual names, which new cards often take before the plain ones. */
  readonly oddNames: string[] = [];
  readonly #registered = new Map<string, Card>();
  /** Minions that can be summoned anywhere: the script owes them no answers, and they name only earlier cards. */
  readonly #tokens: Card[] = [];
  #made = 0;

  constructor(
    private readonly sheet: Sheet,
    private readonly text: Text,
    private readonly choices: Choices,
    private readonly library: CardLibrary,
  ) {}

  get all(): Card[] {
    return [...this.#registered.values()];
  }

  freshName(): string {
    const odd = this.sheet.random.chance(0.4) ? this.oddNames.pop() : undefined;
    const round = Math.floor(this.#made / NAMES.length);
    // Seven steps at a time, so that the order of creation is not the sorted order.
    const name = odd ?? `${NAMES[(this.#made++ * 7 + 3) % NAMES.length]}${round > 0 ? ` ${round}` : ""}`;
    return this.#users.has(name) ? this.freshName() : name;
  }

  /** A card that is not registered yet. Minions are a hit or two from death. */
  sketch(type: Card["type"], given: Clause[], fields: Partial<Card> = {}): Card {
    const { random } = this.sheet;
    // Mechanics add to each other's effects, and a cut must not leave a trigger that owns none.
    const text = given.slice(0, given[LIMITS.clauses - 1]?.kind === "trigger" ? LIMITS.clauses - 1 : LIMITS.clauses);
    const usual = random.pick(text.flatMap(({ kind }, i) => (kind === "trigger" ? [i + 1] : []))) ?? 0;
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
    const { random } = this.sheet;
    if (this.#tokens.length > 2 && random.chance(0.35)) return random.pick(this.#tokens);
    const card =
      (random.chance(this.#users.size > 0 ? 0.6 : 0.3) ? this.offer("minion") : undefined) ??
      this.make("minion", this.text.around());
    if (!this.choices.wouldPause(card)) this.#tokens.push(card);
    return card;
  }

  /** A minion for an effect to name. It makes no text, or writing one card would never end. */
  token(): Card {
    if (this.#tokens.length === 0 || this.sheet.random.chance(0.1)) this.#tokens.push(this.make("minion", []));
    return this.sheet.random.pick(this.#tokens);
  }

  /** A stock card that an active mechanic names, or one of the user's. */
  offer(type: Card["type"]): Card | undefined {
    const { random, swarm } = this.sheet;
    const names = this.#users.size > 0 && random.chance(0.7) ? [...this.#users.keys()] : swarm.stock;
    for (let tries = 0; tries < 4 && names.length > 0; tries++) {
      const name = random.pick(names);
      const card = this.#lookUp(name);
      const fits = card?.type === type && (this.#users.has(name) || swarm.allowsStock(name));
      if (fits && (type !== "minion" || !this.choices.wouldPause(card))) return this.#carry(card);
    }
    return undefined;
  }

  toLevel(): Pick<Level, "cards"> {
    const { random, size } = this.sheet;
    for (
      let left = this.sheet.on("cards") ? random.int(...size.spareCards) : 0;
      left > 0 && this.#registered.size < LIMITS.cards - 8;
      left--
    ) {
      this.make("minion", this.text.around());
    }
    return this.#registered.size > 0 ? { cards: this.all } : {};
  }

  get #users(): ReadonlyMap<string, Card> {
    return this.sheet.level.combat ? this.library.usersInCombat : this.library.users;
  }

  #lookUp(name: string): Card | undefined {
    return this.#users.get(name) ?? this.library.stock.get(name);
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
