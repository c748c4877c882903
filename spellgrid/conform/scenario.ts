import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Frame, type ShownCard, unquote } from "../../generators/frames/frame.js";
import { gridOf } from "../../generators/model.js";
import { type Answer, UNNAMED_ERROR } from "../../harness/core/case.js";
import type { SpecCase } from "../../harness/core/game.js";
import { filesIn } from "../../harness/files/cases.js";
import { check, parseJson, readText } from "../../harness/files/json.js";
import { PACKAGE } from "../../harness/files/package.js";
import { specRules } from "../spec.js";

export const GROUPS = ["core", "widened-cards", "widened-grid", "combat", "grid-words", "original-grid"] as const;

const bareCase = z.object({ setup: z.unknown(), script: z.array(z.string()) });
const scenarioSchema = bareCase.extend({
  name: z.string(),
  group: z.enum(GROUPS),
  rules: z.array(z.string()).min(1),
  source: z.string(),
  /** The planted bug that it was shrunk from, and fails under. */
  bug: z.string().optional(),
  before: z.array(bareCase).optional(),
  expect: z.record(z.string(), z.unknown()),
});

/** One line of suite/*.jsonl; docs/architecture.md has the format. */
export type Scenario = z.infer<typeof scenarioSchema>;

export function readScenarios(): Scenario[] {
  return filesIn(join(PACKAGE.root, "spellgrid/conform/suite"), ".jsonl").flatMap((file) =>
    readText(file)
      .split("\n")
      .flatMap((line, i) => {
        const where = `${file}, line ${i + 1}`;
        return line.trim() === "" ? [] : check(parseJson(line, where), scenarioSchema, where);
      }),
  );
}

export function specCases(): SpecCase[] {
  return readScenarios()
    .filter(({ before }) => !before)
    .map(({ setup, script, rules }) => ({
      case: { setup, script },
      rules: specRules().filter(({ id }) => rules.includes(id)),
    }));
}

/** Where the last frame is not as expected. Only the named keys count, but an error must be named. */
export function faultsOf({ expect }: Scenario, answer: Answer): string[] {
  if ("fault" in answer) return [`the engine ${answer.message}`];
  const seen =
    "error" in answer
      ? { error: answer.error === UNNAMED_ERROR ? "invalid level" : answer.error }
      : observe(answer.frames.at(-1) ?? "", expect);
  return Object.entries({ ...("frame" in expect ? {} : { error: null }), ...expect })
    .filter(([key, wanted]) => !isDeepStrictEqual((seen as Record<string, unknown>)[key], wanted))
    .map(
      ([key, wanted]) =>
        `${key}: wanted ${JSON.stringify(wanted)}, got ${JSON.stringify((seen as Record<string, unknown>)[key])}`,
    );
}

function observe(text: string, expect: Scenario["expect"]): Record<string, unknown> {
  const frame = new Frame(text);
  const players = frame.players.value;
  const lines = (section: string): string[] => (section === "" ? [] : section.split("\n").map((line) => line.slice(2)));
  const cardText = ({ quoted, attack, health }: ShownCard): string =>
    unquote(quoted) + (attack === undefined ? "" : ` ${attack}/${health}`);
  const counted = Object.keys(expect.counts ?? {});
  return {
    frame: text,
    error: frame.error ?? null,
    status: frame.status,
    grid: gridOf(frame.grid.value),
    rules: lines(frame.rules.text),
    health: players.map(({ health }) => health),
    armor: players.map(({ armor }) => armor),
    boards: players.map(({ board }) => board.map(cardText)),
    hands: players.map(({ hand }) => hand.map(cardText)),
    handSizes: players.map(({ hand }) => hand.length),
    choice: frame.paused ? frame.choice.value.kind : null,
    options: frame.choice.value.options,
    log: lines(frame.log.text),
    counts: Object.fromEntries(
      counted.map((start) => [start, frame.log.value.filter((event) => event.text.startsWith(start)).length]),
    ),
  };
}
