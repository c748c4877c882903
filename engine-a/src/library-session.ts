// What only the library needs of a session: a chooser that is the caller's function.
import { refuse } from "./errors.js";
import type { Command } from "./parse.js";
import { Session } from "./session.js";

export type ChooserFunction = (kind: string, options: readonly string[]) => string;

export class LibrarySession extends Session {
  /** From the call of the function to its valid answer. A command that fails in this time is half done. */
  private asking = false;

  setChooser(chooser: ChooserFunction): void {
    this.chooser = ({ kind, options }) => {
      this.asking = true;
      const answer = chooser(kind, [...options]);
      if (!options.includes(answer)) refuse("not an option");
      this.asking = false;
      return answer;
    };
  }

  override run(command: Command): void {
    if (this.asking) refuse("choice pending");
    const { log, stopped } = this.state;
    try {
      super.run(command);
    } finally {
      if (this.asking) {
        this.asking = false;
        this.replay(this.history);
        Object.assign(this.state, { log, stopped });
      }
    }
  }
}
