import { openCardFolder } from "../card-folder.js";
import type { Definition, Named } from "../cards/definition.js";
import { lastLot } from "../cards/registry.js";
import { type Chooser, Command, type Refusal } from "../commands/command.js";
import { History } from "../commands/history.js";
import { Verb } from "../commands/verbs.js";
import { explainLevel } from "../input/faults.js";
import type { Fields } from "../input/fields.js";
import { loadLevel } from "../input/level.js";
import { CHOICE_KINDS, type Choice } from "../machine/stack.js";
import { report, type StopReason } from "../state/log.js";
import { restore, type Snapshot, takeSnapshot } from "../state/snapshot.js";
import { CommandError, LevelError } from "./errors.js";
import type { ChooserFunction } from "./types.js";

interface Log {
  readonly entries: readonly number[];
  readonly names: readonly Named[];
  readonly stop: StopReason | undefined;
}

function copyLog(): Log {
  const { entries, length, names, nameCount, stop } = report;
  return { entries: entries.slice(0, length), names: names.slice(0, nameCount), stop };
}

function restoreLog({ entries, names, stop }: Log): void {
  for (const [index, value] of entries.entries()) report.entries[index] = value;
  for (const [index, named] of names.entries()) report.names[index] = named;
  report.length = entries.length;
  report.nameCount = names.length;
  report.stop = stop;
}

/** The caller keeps the objects that it passed, and may change them. */
export function copyTexts(cards: readonly Definition[]): void {
  for (const card of cards) card.text = JSON.parse(JSON.stringify(card.text));
}

export function optionNames({ options, labels }: Choice): string[] {
  return options.map((option) => labels[option].name);
}

/** There is one block of memory. The game that was last called has it, and another returns from its history. */
let resident: Session | undefined;

export class Session {
  chooser: ChooserFunction | undefined = undefined;
  private readonly history: History;
  private log: Log | undefined = undefined;
  /** Its position, if it lost the memory in the middle of a command, which the history does not hold yet. */
  private interrupted: Snapshot | undefined = undefined;
  private isAsking = false;

  constructor(level: unknown, cardsDir: string | undefined) {
    Session.vacate();
    const folder = openCardFolder(cardsDir);
    try {
      loadLevel(level, folder);
    } catch (error) {
      throw new LevelError(explainLevel(error, level));
    }
    if ((level as Fields).cards) copyTexts(lastLot.cards);
    this.history = new History();
    resident = this;
  }

  private static vacate(): void {
    if (!resident) return;
    resident.log = copyLog();
    resident.interrupted = resident.isAsking ? takeSnapshot() : undefined;
    resident = undefined;
  }

  /** Puts this game's position in memory. */
  enter(): void {
    if (resident === this) return;
    Session.vacate();
    if (this.interrupted) restore(this.interrupted);
    else this.history.resume();
    restoreLog(this.log as Log);
    resident = this;
  }

  apply(command: Command): Refusal | undefined {
    this.enter();
    if (this.isAsking) return "choice pending";
    if (!this.chooser || command.verb >= Verb.Undo) return this.history.apply(command);
    const before = copyLog();
    const recording = { answers: [], isOver: false };
    try {
      return this.history.apply(
        Object.assign(new Command(command.verb), command, this.record(this.chooser, recording)),
      );
    } catch (error) {
      this.history.resume();
      restoreLog(before);
      throw error;
    } finally {
      recording.isOver = true;
    }
  }

  /** A command's own chooser: it asks the function while the command first runs, and repeats those answers in replays. */
  private record(ask: ChooserFunction, recording: { answers: number[]; isOver: boolean }): { chooser: Chooser } {
    const { answers } = recording;
    let replayed = 0;
    return {
      chooser: (choice) => {
        if (recording.isOver) return answers[replayed++ % answers.length];
        answers.push(this.askFunction(ask, choice));
        return answers.at(-1);
      },
    };
  }

  /** The function may call other games, or read this one. */
  private askFunction(ask: ChooserFunction, choice: Choice): number {
    this.isAsking = true;
    try {
      const index = optionNames(choice).indexOf(ask(CHOICE_KINDS[choice.kind], optionNames(choice)));
      if (index < 0) throw new CommandError("not an option");
      return index;
    } finally {
      this.isAsking = false;
      this.enter();
    }
  }
}
