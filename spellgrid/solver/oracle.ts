import type { Case } from "../../harness/core/case.js";
import { badInput } from "../../harness/core/errors.js";
import { type Engine, Request } from "../../harness/engines/engine.js";
import { isStrings } from "../../harness/engines/reply.js";

export interface Shown {
  frames: string[];
  /** Absent if an engine has no keys. */
  keys?: string[];
  /** The first of the frames on which two engines differ. */
  differsAt?: number;
}

/** The solver's view of one engine, or of two that must agree. */
export class Oracle {
  constructor(
    private readonly engines: readonly Engine[],
    readonly setup: Case["setup"],
    private readonly file: string,
  ) {}

  async show(script: string[], show: number[]): Promise<Shown> {
    const request = new Request({ setup: this.setup, script }, { show, keys: true });
    const answers = await Promise.all(this.engines.map((engine) => engine.ask(request)));
    if (answers.some((answer) => "error" in answer) && answers.some((answer) => "frames" in answer))
      return { frames: [], differsAt: 0 };
    const replies = answers.map((answer) => {
      if ("frames" in answer) return answer;
      if ("error" in answer) throw badInput(`${this.file}: ${answer.detail ?? answer.error}`);
      throw badInput(`the engine ${answer.message}\n${answer.stderr}`.trimEnd());
    });
    const [first, second] = replies;
    const differsAt = second ? show.findIndex((index) => first.frames[index] !== second.frames[index]) : -1;
    const keyed = replies.flatMap(({ frames, extra: { keys } = {} }) =>
      isStrings(keys) && keys.length === frames.length ? [keys] : [],
    );
    return {
      frames: show.map((index) => first.frames[index]),
      // With two engines, positions are the same only if both say so.
      keys:
        keyed.length === 0
          ? undefined
          : show.map((index) => (keyed.length === 1 ? keyed[0][index] : `${keyed[0][index]} ${keyed[1][index]}`)),
      differsAt: differsAt < 0 ? undefined : differsAt,
    };
  }
}
