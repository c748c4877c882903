import { spawnSync } from "node:child_process";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../../harness/core/case.js";
import { median } from "../../harness/core/figures.js";
import { scratchFolder } from "../../harness/engines/reaper.js";
import { ENGINES, type Side } from "../../spellgrid/engines.js";
import { requestLines } from "../common.js";

export const ROUNDS = Number(process.env.ROUNDS ?? 5);
export const SIDES: Side[] = ["a", "b"];

export interface Cost {
  seconds: number;
  /** User and system time, of all its threads. */
  cpuSeconds: number;
  /** Of its main thread, and of the processes that it started. Linux tells these. */
  mainSeconds: number;
  childSeconds: number;
  peakMegabytes: number;
}

const USAGE_PROBE = `
  const fs = require("fs");
  const seconds = (file, at) => fs.readFileSync(file, "utf8").split(") ")[1].split(" ").slice(at, at + 2).reduce((x, y) => +x + +y) / 100;
  process.on("exit", () => fs.writeSync(3, JSON.stringify({
    ...process.resourceUsage(),
    mainSeconds: seconds("/proc/thread-self/stat", 11),
    childSeconds: seconds("/proc/self/stat", 13),
  })));`;
const folder = scratchFolder();
const probe = join(folder, "usage.cjs");
writeFileSync(probe, USAGE_PROBE);

// Loading extra certificates can triple Node's start-up, which would flatter every ratio against it.
process.env.NODE_EXTRA_CA_CERTS = "";

/** Runs node with these arguments. */
export function node(args: string[], inputFile?: string): Cost & { stdout: string } {
  const input = inputFile === undefined ? "ignore" : openSync(inputFile, "r");
  const output = inputFile === undefined ? "pipe" : "ignore";
  const startedAt = performance.now();
  const { output: stdio } = spawnSync(process.execPath, ["-r", probe, ...args], {
    stdio: [input, output, "ignore", "pipe"],
    maxBuffer: 2 ** 28,
  });
  const durationMs = performance.now() - startedAt;
  if (input !== "ignore") closeSync(input);
  const usage: NodeJS.ResourceUsage & Pick<Cost, "mainSeconds" | "childSeconds"> = JSON.parse(String(stdio[3]));
  return {
    seconds: durationMs / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    mainSeconds: usage.mainSeconds,
    childSeconds: usage.childSeconds,
    peakMegabytes: usage.maxRSS / 1024,
    stdout: String(stdio[1]),
  };
}

export function entryOf(side: Side): string {
  return join(ENGINES[side].root, ENGINES[side].bundle ?? ENGINES[side].entry);
}

export function scratchFile(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function requestFile(name: string, cases: readonly Case[]): string {
  return scratchFile(`${name}.jsonl`, requestLines(cases));
}

export function outFolder(): string[] {
  return ["--out", join(folder, "out")];
}

/** Each round measures everything once, in turn, so that a noisy minute falls on all alike. */
export async function medians<K extends string>(round: () => Promise<Record<K, number>>): Promise<Record<K, number>> {
  const rounds: Record<K, number>[] = [];
  for (let left = ROUNDS; left > 0; left--) rounds.push(await round());
  const keys = Object.keys(rounds[0]) as K[];
  return Object.fromEntries(keys.map((key) => [key, median(rounds.map((figures) => figures[key]))])) as Record<
    K,
    number
  >;
}

export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}
