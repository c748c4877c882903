import { hash } from "node:crypto";
import { Frame, stateOf } from "../../generators/frames/frame.js";
import type { MovesAt } from "./moves.js";
import type { Oracle, Shown } from "./oracle.js";
import { expansionScript, type Position, pathTo } from "./walk.js";

/** A request's frames should stay far below the limit of a reply. */
const BYTES_A_REQUEST = 500_000;
/** So that the engine works on one request while the rig reads the last. */
const REQUESTS_AHEAD = 3;

export interface SearchOptions {
  maxDepth: number;
  maxPositions: number;
  /** Find every shortest solution. */
  all: boolean;
  /** Go on past the solutions, to every reachable position. */
  exhaust: boolean;
  discards(frame: Frame): boolean;
  movesAt: MovesAt;
  onProgress?(positions: number, depth: number): void;
}

export interface Outcome {
  /** The won positions of least depth. */
  wins: Position[];
  /** Which bound cut the search short, if one did. */
  bound?: "depth" | "positions";
  /** The script on whose last frame two engines differ. */
  divergence?: string[];
  /** False if positions were told apart by their frames, which hide part of the state. */
  keyed: boolean;
  /** A script to a position that has the key of another, but not its frame. The keys then miss part of the state. */
  keyClash?: string[];
  positions: number;
  generated: number;
  depth: number;
}

/** Breadth-first, so the first win is a shortest one. */
export class Search {
  readonly #outcome: Outcome = { wins: [], keyed: true, positions: 0, generated: 0, depth: 0 };
  /** For each key, a hash of what the frame shows. */
  readonly #seen = new Map<string, string>();
  /** The layer being built, by key. */
  #layer = new Map<string, Position>();
  #next: Position[] = [];
  #lastFrame: Frame | undefined;

  constructor(
    private readonly oracle: Oracle,
    private readonly options: SearchOptions,
  ) {}

  async run(): Promise<Outcome> {
    const outcome = this.#outcome;
    const start = await this.oracle.show([], [0]);
    if (start.differsAt !== undefined) return { ...outcome, divergence: [] };
    this.#visit(start, 0, undefined, 0);
    while (this.#next.length > 0 && !this.#finished() && (this.options.exhaust || outcome.wins.length === 0)) {
      if (outcome.depth >= this.options.maxDepth) return { ...outcome, bound: "depth" };
      const frontier = this.#next;
      [this.#next, this.#layer] = [[], new Map()];
      outcome.depth++;
      await this.#expand(frontier);
    }
    return outcome;
  }

  #finished(): boolean {
    const { wins, bound, divergence } = this.#outcome;
    return (
      bound !== undefined || divergence !== undefined || (wins.length > 0 && !this.options.all && !this.options.exhaust)
    );
  }

  async #expand(frontier: Position[]): Promise<void> {
    const open: { batch: Position[]; shown: Promise<Shown> }[] = [];
    for (let from = 0; (from < frontier.length || open.length > 0) && !this.#finished(); ) {
      if (from < frontier.length && open.length < REQUESTS_AHEAD) {
        const batch = this.#batchAt(frontier, from);
        const { script, show } = expansionScript(batch);
        const shown = this.oracle.show(script, show);
        // The search may end before its turn.
        shown.catch(() => {});
        open.push({ batch, shown });
        from += batch.length;
      } else {
        const [{ batch, shown }] = open.splice(0, 1);
        this.#take(batch, await shown);
        this.options.onProgress?.(this.#outcome.positions, this.#outcome.depth);
      }
    }
  }

  #batchAt(frontier: Position[], from: number): Position[] {
    let room = BYTES_A_REQUEST / (this.#lastFrame?.text.length || 1);
    let end = from;
    while (end < frontier.length && room > 0) room -= frontier[end++].commands.length;
    return frontier.slice(from, end);
  }

  #take(batch: Position[], shown: Shown): void {
    let at = 0;
    for (const parent of batch) {
      for (let ordinal = 0; ordinal < parent.commands.length && !this.#finished(); ordinal++, at++) {
        this.#outcome.generated++;
        if (at === shown.differsAt) this.#outcome.divergence = [...pathTo(parent), parent.commands[ordinal]];
        else this.#visit(shown, at, parent, ordinal);
      }
      parent.commands = [];
    }
  }

  #visit({ frames, keys }: Shown, at: number, parent: Position | undefined, ordinal: number): void {
    const outcome = this.#outcome;
    outcome.keyed &&= keys !== undefined;
    const state = stateOf(frames[at]);
    if (state === "") return;
    // Ids are no part of a position.
    const look = keys
      ? hash("sha1", state.includes("#") ? state.replace(/#\d+/g, "#").replace(/ +/g, " ") : state, "base64")
      : "";
    let key = keys?.[at] ?? state;
    if (parent && (this.#seen.get(key) ?? look) !== look) {
      outcome.keyClash ??= [...pathTo(parent), parent.commands[ordinal]];
      key += look;
    }
    if (this.#seen.has(key)) {
      if (parent) this.#layer.get(key)?.others?.push({ parent, ordinal });
      return;
    }
    const frame = new Frame(frames[at], this.#lastFrame);
    if (outcome.positions >= this.options.maxPositions) {
      outcome.bound = "positions";
      return;
    }
    this.#lastFrame = frame;
    outcome.positions = this.#seen.set(key, look).size;
    if (this.options.discards(frame)) return;

    const commands = frame.status === "playing" ? this.options.movesAt(frame) : [];
    const position: Position = {
      parent,
      command: parent?.commands[ordinal] ?? "",
      ordinal,
      depth: outcome.depth,
      commands,
    };
    if (this.options.all) this.#layer.set(key, Object.assign(position, { others: [] }));
    if (commands.length > 0) this.#next.push(position);
    if (frame.status === "won" && (outcome.wins[0]?.depth ?? position.depth) === position.depth)
      outcome.wins.push(position);
  }
}
