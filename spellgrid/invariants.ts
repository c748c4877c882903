import { type Frame, readFrames, type ShownCard } from "../generators/frames/frame.js";
import { isDenied } from "../generators/frames/rules.js";
import { alongHistory } from "../generators/frames/timeline.js";
import { LIMITS } from "../generators/model.js";
import { SEQUENCES } from "../generators/registry.js";
import type { Breach, Invariant } from "../harness/core/game.js";
import { citing } from "./spec.js";

/** What holds on every frame, whatever the other engine says. docs/oracles.md gives each one's scope. */

/** What is wrong, and a text that the offending lines hold. */
type Offence = [message: string, mark: RegExp | string];
type Check = (frame: Frame, before: Frame | undefined, index: number) => Offence | undefined | false;

const onTable = (id: number): RegExp => RegExp(`^  (board|hand) #${id} `);

/** `before` is the last frame that showed a position. Its sections are the same objects where nothing has changed. */
function invariant(name: string, rules: string, checkFor: (frames: Frame[]) => Check): Invariant {
  return citing<Invariant>(rules, {
    name,
    check(trace): Breach | undefined {
      const frames = readFrames(trace.frames);
      const check = checkFor(frames);
      let before: Frame | undefined;
      for (let index = 0; index < frames.length; index++) {
        if (!frames[index].hasState) continue;
        const offence = check(frames[index], before, index);
        if (offence) return { index, message: offence[0], lines: linesWith(offence[1], frames[index]) };
        before = frames[index];
      }
      return undefined;
    },
  });
}

function linesWith(mark: Offence[1], { text }: Frame): string[] {
  return text.split("\n").filter((line) => (typeof mark === "string" ? line.includes(mark) : mark.test(line)));
}

const noDoomed = invariant("no-doomed", "SEQ-2 FX-2", (frames) => (frame, _, index) => {
  const doomed = frame.inPlay.find(({ health = 1, marked }) => health <= 0 || marked);
  if (!doomed || frame.paused) return undefined;
  const stopped = alongHistory(frames, false, (was, { error, command, log }) => {
    const ranASequence = SEQUENCES.includes(command) || log.text.includes("DeathPhase ");
    return error !== undefined || (was && !ranASequence);
  });
  return !stopped[index] && [`#${doomed.id} is doomed and still in play`, onTable(doomed.id)];
});

const triggeredFromPlay = invariant(
  "triggered-from-play",
  "TRIG-3 TRIG-7 OUT-5",
  (frames) => (frame, before, index) => {
    if (!frame.log.text.includes("Triggered ")) return undefined;
    const entered = new Set(before?.inPlay.map(({ id }) => id));
    // A paused Sequence may still owe the Deathrattle of a minion that it removed earlier.
    if (before?.paused) for (const id of destroyedAlong(frames)[index]) entered.add(id);
    if (before?.paused) for (const { hand } of before.players.value) for (const { id } of hand) entered.add(id);
    for (const { name, id } of frame.log.value) {
      if (name === "Summoned") entered.add(id);
      else if (name === "Triggered" && !entered.has(id))
        return [`#${id} triggers, and has not been in play`, `Triggered #${id} `];
    }
    return undefined;
  },
);

function destroyedAlong(frames: Frame[]): number[][] {
  return alongHistory<number[]>(frames, [], (ids, { log }) =>
    log.text.includes("Destroyed #")
      ? [...ids, ...log.value.filter(({ name, id }) => name === "Destroyed" && id > 0).map(({ id }) => id)]
      : ids,
  );
}

const onePlace = invariant("one-place", "FX-1 OUT-3", (frames) => {
  const destroyed = destroyedAlong(frames);
  return (frame, before, index) => {
    if (frame.players === before?.players && destroyed[index] === destroyed[index - 1]) return undefined;
    const seen: number[] = [];
    for (const { board, hand } of frame.players.value) {
      for (const { id } of board.concat(hand)) {
        if (seen.includes(id)) return [`#${id} is in two places`, onTable(id)];
        if (destroyed[index].includes(id)) return [`#${id} was destroyed, and is still on the table`, onTable(id)];
        seen.push(id);
      }
    }
    return undefined;
  };
});

const bodies = invariant("bodies", "BODY-1 OUT-2", () => (frame, before) => {
  if (!frame.grid.text.includes("#") || (frame.grid === before?.grid && frame.players === before.players))
    return undefined;
  const ids = (frame.grid.text.match(/#\d+/g) ?? []).map((body) => Number(body.slice(1)));
  const { inPlay } = frame;
  const stray = ids.find((id, i) => ids.indexOf(id) < i || !inPlay.some((minion) => minion.id === id));
  if (stray === undefined) return undefined;
  const rows = frame.grid.lines.filter((row) => RegExp(`#${stray}\\b`).test(row));
  return [`the body #${stray} is not the one body of a minion in play`, rows[rows.length - 1]];
});

const limits = invariant("limits", "FX-1 GRID-2", () => (frame, before) => {
  for (const [player, { board, hand }] of frame.players.value.entries()) {
    if (board.length > LIMITS.row)
      return [`row ${player} holds ${board.length} minions`, onTable(board[LIMITS.row].id)];
    if (hand.length > LIMITS.hand) return [`hand ${player} holds ${hand.length} cards`, onTable(hand[LIMITS.hand].id)];
  }
  // A thing takes at least three characters, so a shorter grid needs no counting.
  if (frame.grid === before?.grid || frame.grid.text.length <= 3 * LIMITS.things) return undefined;
  const things = frame.grid.text.match(/[^\s+.]+/g)?.length ?? 0;
  return things > LIMITS.things && [`the grid holds ${things} things`, /^Grid:/];
});

const cancelled = invariant("cancelled", "GRID-8", () => ({ rules }, before) => {
  if (rules === before?.rules || !rules.text.includes("(cancelled)")) return undefined;
  const wrong = rules.value.find(
    ({ cancelled: marked, negative, kinds, verb, last }) =>
      marked && (negative || !kinds.every((kind) => isDenied(rules.value, kind, verb, last))),
  );
  return (
    wrong && [
      `${wrong.text} is cancelled, but is ${wrong.negative ? "negative" : "not denied for every kind that it covers"}`,
      `  ${wrong.text} (cancelled)`,
    ]
  );
});

const tokenPlace = invariant("token-place", "SEQ-7", () => (frame, before) => {
  const { log } = frame;
  // A swap can take a survivor out of its row and put it back elsewhere.
  if (!before || !log.text.includes(" deathrattle\n") || log.text.includes("Swapped ")) return undefined;
  let source = Number.NaN;
  for (const { name, text, depth, id } of log.value) {
    if (depth === 0) source = name === "Triggered" && text.endsWith(" deathrattle") ? id : Number.NaN;
    if (depth !== 1 || name !== "Summoned") continue;
    const was = before.players.value.map(({ board }) => survivorsLeftOf(source, board, frame.inPlay));
    const is = frame.players.value.map(({ board }) => survivorsLeftOf(id, board, before.inPlay));
    if (was.some(Boolean) && is.some(Boolean) && was.join("/") !== is.join("/"))
      return [`the token #${id} does not stand where #${source} stood`, onTable(id)];
  }
  return undefined;
});

/** Nothing if the minion is not in this row. */
function survivorsLeftOf(id: number, row: ShownCard[], atOtherEnd: ShownCard[]): string | undefined {
  const slot = row.findIndex((minion) => minion.id === id);
  const survivors = row.slice(0, slot).filter((minion) => atOtherEnd.some((other) => other.id === minion.id));
  return slot < 0 ? undefined : `[${survivors.map((minion) => minion.id)}]`;
}

const attacks = invariant("attacks", "COM-5 COM-6", () => (frame, before) => {
  if (frame.players === before?.players || !frame.players.text.includes(" attacked ")) return undefined;
  const attacksOf = ({ states }: ShownCard): number => (states.at(-2) === "attacked" ? Number(states.at(-1)) : 0);
  const wrong = frame.players.value.flatMap(({ board }, player) =>
    board.filter((minion) => attacksOf(minion) > (player === frame.active ? 2 : 0)),
  );
  return (
    wrong.length > 0 && [`#${wrong[0].id} has made more attacks than its owner's turn allows`, onTable(wrong[0].id)]
  );
});

const silenced = invariant("silenced", "COM-11", () => ({ log }, before) => {
  // An entry that had started before a pause runs to its end, and a swap gives a minion its text back.
  if (!before?.players.text.includes(" silenced") || before.paused || log.text.includes("Swapped ")) return undefined;
  const ids = before.inPlay.filter(({ states }) => states.includes("silenced")).map(({ id }) => id);
  const loud = log.value.find(({ name, id }) => name === "Triggered" && ids.includes(id));
  return loud && [`#${loud.id} is silenced, and triggers`, `Triggered #${loud.id} `];
});

export const INVARIANTS: readonly Invariant[] = [
  noDoomed,
  triggeredFromPlay,
  onePlace,
  bodies,
  limits,
  cancelled,
  tokenPlace,
  attacks,
  silenced,
];
