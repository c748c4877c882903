import { type Card, effectsOf, type Level, type Modifier, nodesIn, STEPS, termOf } from "../model.js";
import { type Change, changesOf } from "./changes.js";
import { type Frame, type LogEvent, unquote } from "./frame.js";
import { remembering } from "./remembering.js";
import { bare, kindIs, kindOf } from "./rules.js";

/** One command, as its frame and the one before show it. A mechanic tells from this whether it fired. */
export class Moment {
  readonly log: LogEvent[];
  readonly isStep: boolean;
  readonly #events = new Set<string>();
  #changes: Change[] | undefined;
  #terms: Set<string>[] | undefined;
  #moved: string[] | undefined;

  constructor(
    readonly level: Level,
    /** The level's cards and those that `define` has added, by name. */
    readonly cards: ReadonlyMap<string, Card>,
    readonly before: Frame,
    readonly frame: Frame,
  ) {
    this.log = frame.log.value;
    this.isStep = frame.hasState && STEPS.includes(frame.command);
    for (const { name } of this.log) this.#events.add(name);
  }

  /** Whether it is one of these commands, and was accepted. */
  is(...commands: readonly string[]): boolean {
    return this.frame.hasState && commands.includes(this.frame.command);
  }

  logged(...names: string[]): boolean {
    for (const name of names) if (this.#events.has(name)) return true;
    return false;
  }

  triggered(label: RegExp): boolean {
    return this.logged("Triggered") && this.log.some(({ name, text }) => name === "Triggered" && label.test(text));
  }

  /** Whether a spell, power or trigger ran whose effects hold one of these terms. */
  ran(...terms: string[]): boolean {
    this.#terms ??= this.#termsRun();
    for (const own of this.#terms) for (const term of terms) if (own.has(term)) return true;
    return false;
  }

  /** The definition of a minion that these frames show. Unknown for one that Assemble made. */
  cardOf(id: number): Card | undefined {
    const shown = this.before.inPlay.find((minion) => minion.id === id)?.quoted;
    const summoned = shown ? undefined : this.log.find((event) => event.name === "Summoned" && event.id === id);
    return this.cards.get(unquote(shown ?? nameIn(summoned)));
  }

  /** The modifiers of that minion's auras. */
  aurasOf(id: number): Modifier[] {
    const auras = this.cardOf(id)?.text.filter((clause) => clause.kind === "aura") ?? [];
    return auras.map(({ modifier }) => modifier);
  }

  /** Whether this step moved a thing whose kind had all of the first properties and none of the others. */
  moved(properties: string[], without: string[] = []): boolean {
    if (!this.isStep || this.before.grid === this.frame.grid) return false;
    this.#moved ??= this.#movedKinds();
    const is = (kind: string) => (property: string) => kindIs(this.before.rules.value, kind, property);
    return this.#moved.some((kind) => properties.every(is(kind)) && !without.some(is(kind)));
  }

  /** The tiles of the grid that read differently now. */
  get changes(): Change[] {
    const { before, frame } = this;
    this.#changes ??=
      frame.hasState && frame.grid !== before.grid ? changesOf(before.grid.lines, frame.grid.lines) : [];
    return this.#changes;
  }

  /** The kinds of things that stand where they did not, and that nothing in the log can have made. */
  #movedKinds(): string[] {
    const arrived = new Set<string>();
    for (const { was, is } of this.changes) {
      const earlier = thingsOn(was);
      for (const thing of thingsOn(is)) if (!earlier.has(thing)) arrived.add(thing);
    }
    for (const { name, text } of arrived.size > 0 ? this.log : []) {
      if (name === "Converted") for (const thing of text.split(" to ")[1].split("+")) arrived.delete(thing);
      else if (name === "Dropped" || name === "Spawned" || name === "Summoned") arrived.delete(text.split(" ")[1]);
    }
    return [...new Set([...arrived].map(kindOf))];
  }

  #termsRun(): Set<string>[] {
    const terms: Set<string>[] = [];
    const triggers = new Set<string>();
    for (const event of this.log) {
      const { name, text, id } = event;
      const isTrigger = name === "Triggered";
      if (isTrigger ? triggers.size === triggers.add(text).size : name !== "Cast" && name !== "Used") continue;
      const card = isTrigger ? this.cardOf(id) : this.cards.get(unquote(nameIn(event)));
      if (card) terms.push(termsOf(card, isTrigger ? text.slice(text.indexOf(" ", name.length + 1) + 1) : undefined));
    }
    return terms;
  }
}

/** Without their facings. A tile may hold thousands. */
const thingsOn = remembering((tile) => new Set(tile === "." ? [] : tile.split("+").map(bare)));

/** Every command of every seed is observed, so a card's text is read once for each of its triggers. */
const termsByCard = new WeakMap<Card, Map<string | undefined, Set<string>>>();

function termsOf(card: Card, label?: string): Set<string> {
  const byLabel = termsByCard.get(card) ?? new Map<string | undefined, Set<string>>();
  const terms = byLabel.get(label) ?? new Set(nodesIn(effectsOf(card, label)).map(termOf));
  termsByCard.set(card, byLabel.set(label, terms));
  return terms;
}

function nameIn(event: LogEvent | undefined): string {
  return event?.text.slice(event.text.indexOf('"')) ?? "";
}
