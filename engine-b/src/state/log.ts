import type { Named } from "../cards/definition.js";
import { LogEntry, type Logged, Reg } from "./layout.js";
import { columns } from "./memory.js";

const { reg } = columns;

export type StopReason = "Death Phase limit" | "Trigger depth limit" | "Event limit" | "Ambiguous switch";

/** What a command has logged. It stays numbers until a frame is wanted, and the lists are reused. */
export interface Report {
  readonly entries: number[];
  /** How much of `entries` is in use. */
  length: number;
  /** The names of the events that have one, in order. */
  readonly names: Named[];
  nameCount: number;
  stop: StopReason | undefined;
}

export const report: Report = { entries: [], length: 0, names: [], nameCount: 0, stop: undefined };

export function clearLog(): void {
  report.length = 0;
  report.nameCount = 0;
  report.stop = undefined;
}

export function log(kind: Logged, first = 0, second = 0, third = 0): void {
  const { entries, length } = report;
  entries[length + LogEntry.Kind] = kind;
  entries[length + LogEntry.Depth] = reg[Reg.Depth];
  entries[length + LogEntry.Arguments] = first;
  entries[length + LogEntry.Arguments + 1] = second;
  entries[length + LogEntry.Arguments + 2] = third;
  report.length = length + LogEntry.Size;
  reg[Reg.Events]++;
}

export function logNamed(kind: Logged, named: Named, first = 0, second = 0): void {
  report.names[report.nameCount++] = named;
  log(kind, first, second);
}
