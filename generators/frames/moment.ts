import { type Card, effectsOf, type Level, type Modifier, nodesIn, STEPS, termOf } from "../model.js";
import { type Frame, type LogEvent, unquote } from "./frame.js";
import { bare, kindIs, kindOf } from "./rules.js";

/** One command, as its frame and the one before show it. A mechanic tells from this whether it fired. */
export class Moment {
  readonly log: LogEvent[];
  readonly isStep: boolean;
  readonly #events: Set<string>;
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
    this.isStep = this.is(...STEPS);
    this.#events = new Set(this.log.map(({ name }) => name));
  }

  /** Whether it is one of these commands, and was accepted. */
  is(...commands: readonly string[]): boolean {
    return this.frame.hasState && commands.includes(this.frame.command);
  }

  logged(...names: string[]): boolean {
    return names.some((name) => this.#events.has(name));
  }

  triggered(label: RegExp): boolean {
    return this.logged("Triggered") && this.log.some(({ name, text }) => name === "Triggered" && label.test(text));
  }

  /** Whether a spell, power or trigger ran whose effects hold one of these terms. */
  ran(...terms: string[]): boolean {
    this.#terms ??= this.#termsRun();
    return this.#terms.some((own) => terms.some((term) => own.has(term)));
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

  /** The kinds of things that stand where they did not, and that nothing in the log can have made. */
  #movedKinds(): string[] {
    const arrived = new Set<string>();
    const earlier = this.before.grid.lines;
    for (const [y, line] of this.frame.grid.lines.entries()) {
      if (line === earlier[y]) continue;
      const [cells, cellsBefore] = [line, earlier[y] ?? ""].map((row) => row.trim().split(/ +/));
      for (const [x, cell] of cells.entries()) {
        if (cell === cellsBefore[x] || cell === ".") continue;
        const was = new Set(cellsBefore[x]?.split("+").map(bare));
        for (const thing of cell.split("+").map(bare)) if (!was.has(thing)) arrived.add(thing);
      }
    }
    const made = (arrived.size > 0 ? this.log : []).flatMap(({ name, text }) => {
      if (name === "Converted") return text.split(" to ")[1].split("+");
      return name === "Dropped" || name === "Spawned" || name === "Summoned" ? text.split(" ")[1] : [];
    });
    for (const thing of made) arrived.delete(thing);
    return [...new Set([...arrived].map(kindOf))];
  }

  #termsRun(): Set<string>[] {
    const sources = new Map(
      this.log
        .filter(({ name }) => name === "Triggered" || name === "Cast" || name === "Used")
        .map((event) => [event.text, event]),
    );
    return [...sources.values()].flatMap((event) => {
      const triggered = event.name === "Triggered";
      const card = triggered ? this.cardOf(event.id) : this.cards.get(unquote(nameIn(event)));
      return card ? termsOf(card, triggered ? event.text.replace(/^\S+ \S+ /, "") : undefined) : [];
    });
  }
}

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
