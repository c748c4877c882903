import { ACTIONS } from "../cards/compile-card.js";
import { COMBAT_KEYWORDS, TRIGGER_NAMES } from "../cards/compile-operands.js";
import { TriggerName } from "../cards/ops.js";
import { madeFrom, tileOf, xOf, yOf } from "../grid/words.js";
import { Char } from "../input/chars.js";
import { CHOICE_KINDS } from "../machine/stack.js";
import { lowest } from "../state/bits.js";
import { Limit, LogEntry, Logged } from "../state/layout.js";
import { report } from "../state/log.js";
import { putId, putName, putThing } from "./names.js";
import { type Phrase, phrase, put, putMark, putNumber } from "./writer.js";

/** OUT-5. Each hole takes the event's next argument, or next few: see HOLES. */
const TEMPLATES: Record<Logged, string> = {
  [Logged.Summoned]: "Summoned {id} {name}",
  [Logged.Cast]: "Cast {id} {name}",
  [Logged.Used]: "Used {number} {name}",
  [Logged.PowerSet]: "PowerSet {number} {name}",
  [Logged.Triggered]: "Triggered {id} {trigger}",
  [Logged.Damaged]: "Damaged {id} {number}",
  [Logged.Healed]: "Healed {id} {number}",
  [Logged.Drew]: "Drew {number} {id} {name}",
  [Logged.Created]: "Created {number} {id} {name}",
  [Logged.Burned]: "Burned {number} {name}",
  [Logged.Fatigue]: "Fatigue {number} {number}",
  [Logged.GainedArmor]: "GainedArmor {number} {number}",
  [Logged.GainedAttack]: "GainedAttack {id} {number}",
  [Logged.Buffed]: "Buffed {id} {number}/{number}",
  [Logged.Swapped]: "Swapped {id} {id}",
  [Logged.Chose]: "Chose {choice} {name}",
  [Logged.Drafted]: "Drafted {name}",
  [Logged.Assembled]: "Assembled {name}",
  [Logged.Destroyed]: "Destroyed {id}",
  [Logged.DeathPhase]: "DeathPhase {number}",
  [Logged.Spawned]: "Spawned {thing}",
  [Logged.Dropped]: "Dropped {thing}",
  [Logged.Converted]: "Converted {thing} to {made}",
  [Logged.Vanished]: "Vanished {thing}",
  [Logged.TooComplex]: "TooComplex{nothing}",
  [Logged.Sank]: "Sank {thing}",
  [Logged.Broke]: "Broke {thing}",
  [Logged.Melted]: "Melted {thing}",
  [Logged.Defeated]: "Defeated {thing}",
  [Logged.Unlocked]: "Unlocked {thing}",
  [Logged.Attacked]: "Attacked {id} {id}",
  [Logged.Shielded]: "Shielded {id}",
  [Logged.Froze]: "Froze {id}",
  [Logged.Thawed]: "Thawed {id}",
  [Logged.Silenced]: "Silenced {id}",
  [Logged.GainedKeyword]: "GainedKeyword {id} {keyword}",
};

const TRIGGERS = TRIGGER_NAMES.map(phrase);
const CHOICES = CHOICE_KINDS.map(phrase);
const KEYWORDS = COMBAT_KEYWORDS.map(phrase);
/** By Event. */
const PATTERNS: Phrase[] = [];
for (const [action, events] of Object.entries(ACTIONS)) {
  for (const [timing, event] of events.entries())
    PATTERNS[event] = phrase(`${timing === 0 ? "on" : "after"} ${action}`);
}

const { entries, names } = report;
// The next argument and the next name to print.
let argumentAt = 0;
let nameAt = 0;

const HOLES: Readonly<Record<string, () => void>> = {
  nothing() {},
  number: () => putNumber(entries[argumentAt++]),
  id: () => putId(entries[argumentAt++]),
  name: () => putName(names[nameAt++]),
  choice: () => put(CHOICES[entries[argumentAt++]]),
  keyword: () => put(KEYWORDS[lowest(entries[argumentAt++])]),
  /** Its name, and its event. */
  trigger() {
    const name = entries[argumentAt];
    put(name === TriggerName.Pattern ? PATTERNS[entries[argumentAt + 1]] : TRIGGERS[name]);
  },
  /** The thing, and a body's id. */
  thing() {
    const thing = entries[argumentAt];
    putThing(thing, entries[argumentAt + 1]);
    putMark(Char.Space);
    putNumber(xOf(tileOf(thing)));
    putMark(Char.Comma);
    putNumber(yOf(tileOf(thing)));
  },
  /** After those of `thing`, the nouns that it became. */
  made() {
    for (let rest = entries[argumentAt + 2]; rest !== 0; ) {
      putThing(madeFrom(entries[argumentAt], lowest(rest)), 0);
      rest &= rest - 1;
      if (rest !== 0) putMark(Char.Plus);
    }
  },
};

interface Piece {
  readonly text: Phrase;
  /** Prints the hole after the text. */
  readonly fill: () => void;
}

const KINDS = Object.keys(TEMPLATES).length;
/** By depth and Logged: a whole line, with its indent. Each is made when it is first printed. */
const lines: (readonly Piece[] | undefined)[] = new Array(KINDS * (Limit.Depth + 1)).fill(undefined);

function piecesOf(kind: Logged, depth: number): Piece[] {
  const template = `\n${"  ".repeat(depth + 1)}${TEMPLATES[kind]}`;
  const matches = template.matchAll(/([^{]*)\{(\w+)\}/g);
  return Array.from(matches, ([, text, hole]) => ({ text: phrase(text), fill: HOLES[hole] }));
}

/** One line for each event. */
export function putLog(): void {
  nameAt = 0;
  for (let entry = 0; entry < report.length; entry += LogEntry.Size) {
    const kind = entries[entry + LogEntry.Kind];
    const depth = entries[entry + LogEntry.Depth];
    const line = depth * KINDS + kind;
    lines[line] ??= piecesOf(kind, depth);
    const pieces = lines[line];
    argumentAt = entry + LogEntry.Arguments;
    for (let index = 0; index < pieces.length; index++) {
      put(pieces[index].text);
      pieces[index].fill();
    }
  }
}
