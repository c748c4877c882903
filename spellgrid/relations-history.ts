import { Frame, readFrames } from "../generators/frames/frame.js";
import type { Breach, Relation } from "../harness/core/game.js";
import { differingLines, firstDifference } from "../harness/core/lines.js";
import { levelOf } from "./shrink/case-edits.js";
import { citing } from "./spec.js";

/** Relations between a game and the same game with its script changed. See docs/oracles.md. */

/** Engine-a undoes by replay, so the number of detours is bounded. */
const MOST_DETOURS = 8;

type Pair = [own: number, related: number];

/** A line of the related script, with what its frame must show. */
interface Line {
  text: string;
  /** The frame of the original game that it answers to. */
  index: number;
  /** `frame`: all of that frame. `state`: the position only. */
  shows?: "frame" | "state";
}

function scriptRelation(name: string, change: string, rewrite: (lines: Line[], frames: Frame[]) => Line[]): Relation {
  return {
    name,
    async check({ case: { setup, script }, frames: texts }, rerun) {
      const frames = readFrames(texts);
      const lines = rewrite(
        script.map((text, i) => ({ text, index: i + 1, shows: "frame" })),
        frames,
      );
      if (lines.length === script.length) return undefined;
      const [, ...related] = await rerun({ setup, script: lines.map(({ text }) => text) });
      const pairs = lines.flatMap(({ index, shows }, i): Pair[] => (shows === "frame" ? [[index, i + 1]] : []));
      for (const [i, { text, index, shows }] of lines.entries()) {
        if (!shows) continue;
        const shownAt = frames.slice(0, index + 1).findLastIndex(({ hasState }) => hasState);
        const position = frames[shownAt]?.state ?? "";
        const [due, got] = shows === "frame" ? [texts[index], related[i]] : [position, new Frame(related[i]).state];
        // The position after a detour may be that of an earlier frame, but the case needs the line that came next.
        if (due !== got)
          return {
            index: Math.min(index + Number(shows === "state"), script.length),
            ...mismatch(`${change}, "${text.trim()}"`, due, got),
            pairs: [[shows === "frame" ? index : shownAt, i + 1], [0, 0], ...pairs],
          };
      }
      return undefined;
    },
  };
}

function mismatch(subject: string, due: string, got: string): Pick<Breach, "message" | "lines"> {
  const [wanted, shown] = [due.split("\n"), got.split("\n")];
  const at = firstDifference(wanted, shown);
  const [right, wrong] = [wanted, shown].map((lines) => JSON.stringify(lines[at]?.trim() ?? "nothing"));
  return { message: `${subject} shows ${wrong} in place of ${right}`, lines: differingLines(due, got).flat() };
}

function insertingBefore(lines: Line[], places: Line[], inserted: (line: Line) => Line[]): Line[] {
  const chosen = places.slice(-MOST_DETOURS);
  return lines.flatMap((line) => (chosen.includes(line) ? [...inserted(line), line] : [line]));
}

const saveLoad = scriptRelation("save-load", "with save, a detour and load put in", (lines, frames) => {
  // The script's own `load` must not find the detour's saved place.
  const safe = ({ index }: Line): boolean =>
    frames.slice(index).find(({ command, hasState }) => command === "load" || (command === "save" && hasState))
      ?.command !== "load";
  const ownSaves = (line: Line): boolean => frames[line.index].command === "save";
  return insertingBefore(lines, lines.filter(safe), ({ index }) => {
    const detour = lines
      .slice(index - 1, index + 2)
      .filter((line) => !ownSaves(line))
      .toReversed();
    return [
      { text: "save", index },
      ...detour.map(({ text }) => ({ text, index })),
      { text: "load", index: index - 1, shows: "state" },
    ];
  });
});

const undo = scriptRelation("undo", "with a command and its undo put in", (lines, frames) =>
  insertingBefore(
    lines,
    lines.filter(({ index }) => frames[index].inHistory),
    (line) => [line, { text: "undo", index: line.index - 1, shows: "state" }],
  ),
);

const withoutRefused = (keeps: (nth: number) => boolean): Relation =>
  scriptRelation("refused", "without refused commands", (lines, frames) => {
    const refusals = lines.filter(({ index }) => !frames[index].hasState).toReversed();
    return lines.filter((line) => !refusals.includes(line) || keeps(refusals.indexOf(line)));
  });

// A refusal that only causes another goes unseen if both are deleted, so every second one is kept in a second try.
const refused: Relation = {
  name: "refused",
  check: async (trace, rerun) =>
    (await withoutRefused(() => false).check(trace, rerun)) ??
    withoutRefused((nth) => nth % 2 === 0).check(trace, rerun),
};

const recordedAnswers: Relation = {
  name: "recorded-answers",
  async check({ case: played, frames: texts }, rerun) {
    const level = levelOf(played);
    const all = readFrames(texts);
    // In the asked game an `undo` would take back one answer, not the command.
    const undone = all.findIndex(({ command, hasState }) => command === "undo" && hasState);
    const frames = all.slice(1, undone < 0 ? all.length : undone);
    const answers = frames.map(({ log }) =>
      log.value.filter(({ name }) => name === "Chose").map(({ text }) => text.replace(/^Chose \w+/, "choose")),
    );
    if (level?.chooser !== "random" || answers.flat().length === 0) return undefined;

    const script = frames.flatMap((_, i) => [played.script[i], ...answers[i]]);
    const [, ...related] = (await rerun({ setup: { ...level, chooser: "ask" }, script })).map(
      (text) => new Frame(text),
    );
    const story = (parts: Frame[]): string =>
      [...parts.map(({ log }) => log.text).filter(Boolean), parts[parts.length - 1].state].join("\n");
    // A command answers to the related frame of its last choice.
    const pairs: Pair[] = [[0, 0]];
    for (const [i, own] of answers.entries()) pairs.push([i + 1, pairs[i][1] + own.length + 1]);
    for (const [i, frame] of frames.entries()) {
      const [due, got] = [story([frame]), story(related.slice(pairs[i][1], pairs[i + 1][1]))];
      const subject = 'with the recorded answers given by "choose", the game';
      if (due !== got) return { index: i + 1, ...mismatch(subject, due, got), pairs: [pairs[i + 1], ...pairs] };
    }
    return undefined;
  },
};

export const HISTORY_RELATIONS: readonly Relation[] = [
  citing("ASM-6 ASM-7", recordedAnswers),
  citing("CMD-11", saveLoad),
  citing("CMD-10", undo),
  citing("CMD-13", refused),
];
