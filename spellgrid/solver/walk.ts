/** A position of the search, with the first shortest way to it. */
export interface Position {
  parent: Position | undefined;
  /** The command that led here, and its number among the parent's commands. */
  command: string;
  ordinal: number;
  depth: number;
  /** Its own commands, until it has been expanded. */
  commands: string[];
  /** The other ways to it that are as short; kept only when all solutions are wanted. */
  others?: { parent: Position; ordinal: number }[];
}

export function pathTo(position: Position): string[] {
  const path: string[] = [];
  for (let at = position; at.parent; at = at.parent) path.push(at.command);
  return path.reverse();
}

/**
 * One script that tries every command of many positions of one depth. It goes from one position to the next by `undo`
 * and their last commands, which is short, as neighbours in a layer are close kin. `show` lists the frames of the tries.
 */
export function expansionScript(positions: readonly Position[]): { script: string[]; show: number[] } {
  const script = pathTo(positions[0]);
  const show: number[] = [];
  let here = positions[0];
  for (const position of positions) {
    const down: string[] = [];
    for (
      let [from, to] = [here, position];
      from !== to && from.parent && to.parent;
      [from, to] = [from.parent, to.parent]
    ) {
      script.push("undo");
      down.push(to.command);
    }
    script.push(...down.reverse(), "save");
    for (const command of position.commands) {
      show.push(script.push(command));
      script.push("load");
    }
    here = position;
  }
  return { script, show };
}
