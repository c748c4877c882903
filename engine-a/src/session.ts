// A game with its history (CMD-9 to CMD-11). `undo` and `load` replay the history.
import { Checkpoints } from "./checkpoints.js";
import { accept } from "./commands.js";
import { Refusal, refuse } from "./errors.js";
import type { History } from "./history.js";
import type { Level } from "./level.js";
import { type Command, parseCommand, type Recorded } from "./parse.js";
import { type Chooser, levelChooser } from "./random.js";
import { startState } from "./start.js";
import { clearLog, type State, type Task } from "./state.js";

/** What became of one line. A refused command has a `refusal`. */
export interface Outcome {
  line: string;
  refusal?: Refusal;
}

/** CMD-13, from error 3 on: the Task that the command starts or resumes, and the answer that resumes it. */
function admit(state: State, command: Recorded): { task: Task; answer?: string } {
  if (state.status !== "playing") refuse("game over");
  if (command.word !== "choose") return state.paused ? refuse("choice pending") : { task: accept(state, command) };
  const { task, choice } = state.paused ?? refuse("no choice pending");
  const answer = choice.options.find((option, index) => command.answer === option || command.answer === index + 1);
  return { task, answer: answer ?? refuse("not an option") };
}

/** Runs a command to its end, or to a choice that the chooser leaves open (ASM-7). Returns the chooser's answers. */
function perform(state: State, command: Recorded, chooser: Chooser): string[] {
  const { task, answer } = admit(state, command);
  clearLog(state);
  state.paused = undefined;
  const answers: string[] = [];
  let next = task.next(answer as string);
  while (!next.done) {
    const given = chooser(next.value, state);
    if (given === undefined) {
      state.paused = { choice: next.value, task };
      break;
    }
    answers.push(given);
    next = task.next(given);
  }
  return answers;
}

export class Session {
  state: State;
  history: History;
  chooser: Chooser = levelChooser;
  private saved: { history: History } | undefined;
  readonly checkpoints = new Checkpoints();

  constructor(level: Level) {
    this.state = startState(level);
  }

  /** CMD-10: the state is what replaying the history gives. A checkpoint stands in for the commands up to it. */
  protected replay(history: History): void {
    const { start, rest } = this.checkpoints.startReplay(history);
    const state = start ?? startState(this.state.level);
    rest.forEach((link, index) => {
      const { command, answers } = link.last;
      let next = 0;
      perform(state, command, () => answers[next++]);
      this.checkpoints.consider(link, state, rest.length - index - 1);
    });
    clearLog(state);
    this.state = state;
    this.history = history;
  }

  /** Throws `Refusal` if the command is refused. */
  run(command: Command): void {
    switch (command.word) {
      case "undo":
        this.replay((this.history ?? refuse("nothing to undo")).earlier);
        break;
      case "save":
        this.saved = { history: this.history };
        clearLog(this.state);
        break;
      case "load":
        this.replay((this.saved ?? refuse("nothing saved")).history);
        break;
      default: {
        const answers = perform(this.state, command, this.chooser);
        this.history = { last: { command, answers }, earlier: this.history };
        this.checkpoints.consider(this.history, this.state, 0);
      }
    }
  }

  /** CMD-1: gives `undefined` for a skipped line. */
  runLine(text: string): Outcome | undefined {
    const line = text.trim();
    if (line === "" || line.startsWith("#")) return undefined;
    try {
      this.run(parseCommand(line, this.state.level.combat));
      return { line };
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return { line, refusal };
    }
  }
}
