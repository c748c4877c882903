import { TRIGGER_NAMES } from "../generators/draft/text.js";
import { readFrames } from "../generators/frames/frame.js";
import { cellsOf, labelOf, nodesIn, OBJECT_NOUNS, STEPS, type Trigger, termOf } from "../generators/model.js";
import type { Trace } from "../harness/core/case.js";
import { definedBy, PLAINEST_EFFECT } from "./shrink/card-passes.js";
import { levelOf } from "./shrink/case-edits.js";

/** Nearly every case needs one of these to set something off, whatever its cause. */
const PLAIN = new Set([
  PLAINEST_EFFECT.type,
  "",
  "minion",
  "spell",
  "power",
  "setPower",
  "play",
  "summon-command",
  "give",
  "damage",
  "destroy-command",
  "place",
  "IS",
  "YOU",
]);

export const COMMON_TRAITS = [
  ...TRIGGER_NAMES,
  "end",
  "dealDamage",
  "destroy",
  "NOT",
  "AND",
  "ALL",
  "TEXT",
  "MINION",
  "SINK",
];

/** The kinds of text, word and command that a shrunk case still holds. */
export function traits({ case: shrunk, frames }: Trace): string[] {
  const level = levelOf(shrunk);
  const cards = [...(level?.cards ?? []), ...shrunk.script.map(definedBy)];
  const text = nodesIn(cards).map((node) =>
    node.kind === "trigger" && node.on ? labelOf(node.on as Trigger) : termOf(node),
  );
  const words = cellsOf(level?.grid ?? [])
    .flat(2)
    .map((thing) => thing.split(":")[0]);
  const read = readFrames(frames);
  const commands = read.map(({ command, hasState }) => {
    if (!hasState || STEPS.includes(command)) return "";
    return command === "summon" || command === "destroy" ? `${command}-command` : command;
  });
  const converts = read.some(({ rules }) =>
    rules.value.some(({ verb, last }) => verb === "IS" && (last === "TEXT" || OBJECT_NOUNS.includes(last))),
  );
  const all = [
    ...text,
    ...words.filter((word) => /^[A-Z]+$/.test(word) && !OBJECT_NOUNS.includes(word)),
    ...commands,
    converts ? "conversion" : "",
  ];
  return all.filter((trait) => !PLAIN.has(trait));
}
