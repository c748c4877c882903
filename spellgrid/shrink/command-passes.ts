import { readFrames } from "../../generators/frames/frame.js";
import { type Card, DIRECTIONS } from "../../generators/model.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { definedBy } from "./card-passes.js";
import { editCommands, levelOf, withLevel, withoutUnusedCards } from "./case-edits.js";

const OPTIONAL_PARTS = [/ slot \S+/, / at \S+$/, / on (hero\d|#\d+|".*")/, /:\w+/];

function tidy(line: string): string {
  const [plain] = editCommands([line.trim()], (text) =>
    text
      .replace(/[ \t]+/g, " ")
      .replace(/\b(on|slot|at|top|bottom|hero\d)\b/gi, (word) => word.toLowerCase())
      .replace(/(?<=[ ,#])(\+?0*|-0*(?=0\b))(?=\d)/g, ""),
  );
  return plain
    .replace(/^\w+/, (word) => word.toLowerCase())
    .replace(/\\u00([4-5][\da-f])/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export function* tidyCommands({ case: shrunk }: Trace): Generator<Case> {
  yield { ...shrunk, script: shrunk.script.map(tidy) };
  for (const [i, line] of shrunk.script.entries()) yield { ...shrunk, script: shrunk.script.with(i, tidy(line)) };
}

export function* simplifyCommands({ case: shrunk }: Trace): Generator<Case> {
  for (const [i, line] of shrunk.script.entries()) {
    const put = (other: string): Case => ({ ...shrunk, script: shrunk.script.with(i, other) });
    const defined = definedBy(line);
    if (defined) {
      const cards = (levelOf(shrunk)?.cards ?? []).filter(({ name }) => name !== (defined as Card).name);
      yield withLevel({ ...shrunk, script: shrunk.script.toSpliced(i, 1) }, { cards: [...cards, defined as Card] });
      continue;
    }
    if (DIRECTIONS.some((direction) => direction === line)) yield put("wait");
    for (const part of OPTIONAL_PARTS) yield put(line.replace(part, ""));
    const tokens: string[] = line.match(/"(?:[^"\\]|\\.)*"|[^ ]+/gs) ?? [];
    for (let at = 1; at < tokens.length; at++) {
      yield put(tokens.toSpliced(at, 1).join(" "));
      if (/^\d+$/.test(tokens[at])) yield* ["0", "1"].map((n) => put(tokens.with(at, n).join(" ")));
    }
  }
}

/** A plain command in place of one that only served to hurt, to kill or to end the game, with the cards that it needed. */
export function* replaceCommands({ case: shrunk, frames }: Trace): Generator<Case> {
  for (const [index, frame] of readFrames(frames)
    .slice(0, shrunk.script.length + 1)
    .entries()) {
    const targets = (name: string): string =>
      [
        ...new Set(
          frame.log.value
            .filter((event) => event.name === name && event.depth === 0)
            .map(({ text }) => text.split(" ")[1]),
        ),
      ].join(" ");
    const [dead, hit] = [targets("Destroyed"), targets("Damaged")];
    const ends = index > 0 && frame.hasState && frame.status !== "playing";
    for (const line of [ends ? "damage 99 hero1" : "", dead && `destroy ${dead}`, hit && `damage 1 ${hit}`].filter(
      Boolean,
    )) {
      const edited = { ...shrunk, script: shrunk.script.with(index - 1, line) };
      const { players: _, grid: __, ...rest } = levelOf(shrunk) ?? {};
      yield withoutUnusedCards({
        ...edited,
        setup: { ...rest, minions: rest.minions?.map(({ at: ___, ...minion }) => minion) },
      });
      yield edited;
    }
  }
}
