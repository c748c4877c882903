import { registered } from "../cards/registry.js";
import { Command, compileLot, type Refusal } from "../commands/command.js";
import { runLine } from "../commands/line.js";
import { BARE_COMMANDS, HALVES } from "../commands/parse.js";
import { defineFault } from "../commands/refusals.js";
import { Verb } from "../commands/verbs.js";
import { readRules } from "../grid/rules.js";
import { THINGS } from "../grid/words.js";
import { explain, Invalid } from "../input/faults.js";
import { CHOICE_KINDS, choice } from "../machine/stack.js";
import { putPosition, STATUSES } from "../print/frame.js";
import { putLog } from "../print/log.js";
import { putRules } from "../print/rules.js";
import { linesOf, textOf } from "../print/text.js";
import { Reg } from "../state/layout.js";
import { report } from "../state/log.js";
import { columns, setup } from "../state/memory.js";
import {
  known,
  toAmount,
  toCard,
  toName,
  toOption,
  toPlayer,
  toPosition,
  toSlot,
  toStep,
  toTarget,
  toTargets,
} from "./arguments.js";
import { AssembleError, CardError, CommandError } from "./errors.js";
import { copyTexts, optionNames, Session } from "./session.js";
import type { ChooserFunction, LogNode, Target, Tile } from "./types.js";

const { reg } = columns;

const [END, UNDO, SAVE, LOAD] = ["end", "undo", "save", "load"].map((word) => BARE_COMMANDS.get(word) as Command);

function refused(refusal: Refusal): CommandError {
  const isAssembling = refusal === "text unchanged" || refusal === "text ill-formed";
  return isAssembling ? new AssembleError(refusal) : new CommandError(refusal);
}

/** One game of SpellGrid. docs/spec/library.md describes each call. */
export class Game {
  readonly #session: Session;

  constructor(level: unknown, cardsDir: string | undefined) {
    this.#session = new Session(level, cardsDir);
  }

  #run(command: Command): void {
    const refusal = this.#session.apply(command);
    if (refusal) throw refused(refusal);
  }

  /** Returns the fault of a refused lot. */
  #register(cards: readonly unknown[]): Invalid | undefined {
    const command = new Command(Verb.Define);
    command.lot = compileLot(cards);
    if (!(command.lot instanceof Invalid)) copyTexts(command.lot);
    const refusal = this.#session.apply(command);
    if (refusal === "invalid card") return defineFault(command);
    if (refusal) throw refused(refusal);
    return undefined;
  }

  step(direction: "up" | "down" | "left" | "right" | "wait"): void {
    this.#run(toStep(direction));
  }

  play(card: number | string, options?: { on?: Target; slot?: number }): void {
    const command = new Command(Verb.Play);
    command.ref = toCard(card);
    if (options?.on !== undefined) command.on = toTarget(options.on);
    command.slot = toSlot(options?.slot);
    this.#run(command);
  }

  power(options?: { on?: Target }): void {
    const command = new Command(Verb.Power);
    if (options?.on !== undefined) command.on = toTarget(options.on);
    this.#run(command);
  }

  attack(attacker: Target, defender: Target): void {
    this.#session.enter();
    if (!setup.combat) throw refused("unknown command");
    const command = new Command(Verb.Attack);
    command.ref = toTarget(attacker);
    command.on = toTarget(defender);
    this.#run(command);
  }

  end(): void {
    this.#run(END);
  }

  choose(answer: number | string): void {
    const command = new Command(Verb.Choose);
    command.ref = toOption(answer);
    this.#run(command);
  }

  undo(): void {
    this.#run(UNDO);
  }

  save(): void {
    this.#run(SAVE);
  }

  load(): void {
    this.#run(LOAD);
  }

  summon(player: number, name: string, options?: { slot?: number; at?: Tile }): void {
    const command = new Command(Verb.Summon);
    command.player = toPlayer(player);
    command.name = toName(name);
    command.slot = toSlot(options?.slot);
    if (options?.at !== undefined) command.at = toPosition(options.at);
    this.#run(command);
  }

  give(player: number, name: string): void {
    const command = new Command(Verb.Give);
    command.player = toPlayer(player);
    command.name = toName(name);
    this.#run(command);
  }

  draw(player: number): void {
    const command = new Command(Verb.Draw);
    command.player = toPlayer(player);
    this.#run(command);
  }

  damage(amount: number, targets: readonly Target[]): void {
    const command = new Command(Verb.Damage);
    command.amount = toAmount(amount);
    command.targets = toTargets(targets);
    this.#run(command);
  }

  destroy(targets: readonly Target[]): void {
    const command = new Command(Verb.Destroy);
    command.targets = toTargets(targets);
    this.#run(command);
  }

  place(thing: string, at: Tile): void {
    const command = new Command(Verb.Place);
    command.thing = known(THINGS.get(thing), "a thing, such as baba, WIN or rock:left");
    command.at = toPosition(at);
    this.#run(command);
  }

  define(card: unknown): void {
    const invalid = this.#register([card]);
    if (invalid) throw new CommandError("invalid card", explain(invalid, card, "card"));
  }

  registerCards(cards: readonly unknown[]): void {
    if (!Array.isArray(cards)) throw new CardError("cards: must be a list");
    const invalid = this.#register(cards);
    if (invalid) throw new CardError(explain(invalid, { cards }, "cards"));
  }

  assemble(base: string, donor: string, half: "top" | "bottom"): string {
    const command = new Command(Verb.Assemble);
    command.name = toName(base);
    command.donor = toName(donor);
    command.half = known(HALVES.get(half), "top or bottom");
    this.#run(command);
    // The command's one event is `Assembled`.
    return report.names[0].name;
  }

  command(line: string): string {
    this.#session.enter();
    return textOf(() => runLine(this.#session, line, true));
  }

  frame(): string {
    this.#session.enter();
    return textOf(putPosition);
  }

  status(): "playing" | "won" | "lost" | "draw" {
    this.#session.enter();
    return STATUSES[reg[Reg.Status]];
  }

  choice(): { kind: string; options: string[] } | undefined {
    this.#session.enter();
    return choice && { kind: CHOICE_KINDS[choice.kind], options: optionNames(choice) };
  }

  cost(name: string): number {
    this.#session.enter();
    const card = registered.get(name);
    if (!card) throw new CommandError("unknown card");
    return card.cost;
  }

  log(): string[] {
    this.#session.enter();
    return linesOf(putLog);
  }

  logTree(): LogNode[] {
    const roots: LogNode[] = [];
    /** The children of the open activation at each depth; none if its `Triggered` came before a pause. */
    const open: (LogNode[] | undefined)[] = [];
    for (const line of this.log()) {
      const node: LogNode = { event: line.trimStart(), children: [] };
      const depth = (line.length - node.event.length) / 2;
      (open[depth] ?? roots).push(node);
      if (node.event.startsWith("Triggered ")) open[depth + 1] = node.children;
    }
    return roots;
  }

  rules(): string[] {
    this.#session.enter();
    readRules();
    return linesOf(putRules);
  }

  activeRules(): string[] {
    return this.rules().filter((rule) => !rule.endsWith(" (cancelled)"));
  }

  setChooser(chooser: ChooserFunction): void {
    this.#session.chooser = chooser;
  }
}

/** Starts a game. Throws LevelError for an invalid level, and CardError for an invalid card folder. */
export function newGame(level: unknown = {}, options?: { cardsDir?: string }): Game {
  return new Game(level, options?.cardsDir);
}
