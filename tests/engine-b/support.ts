import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ENGINE = fileURLToPath(new URL("../../engine-b", import.meta.url));
export const CLI = join(ENGINE, "dist/cli.js");

export function cli(args: string[], input = "") {
  return spawnSync(process.execPath, [CLI, ...args], { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function replies(stdout: string) {
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function batch(requests: object[]) {
  return replies(
    cli(["batch"], requests.map((request, id) => `${JSON.stringify({ id, ...request })}\n`).join("")).stdout,
  );
}

/** A folder with these files, removed when the test ends. */
export function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "engine-b-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** The lines of a frame's section, without their indent and padding. */
export function section(frame: string, heading: string) {
  const [, body = ""] = frame.match(new RegExp(`^${heading}.*((?:\\n  .*)*)`, "m")) ?? [];
  return body
    .split("\n  ")
    .slice(1)
    .map((line) => line.replace(/(?<=\S) +/g, " "));
}

export const on = (trigger: unknown) => ({ kind: "trigger", on: trigger });
export const does = (effect: unknown) => ({ kind: "effect", effect });
export const aura = (modifier: unknown) => ({ kind: "aura", modifier });
export const keyword = (word: string) => ({ kind: "keyword", keyword: word });
export const ARMOR = { type: "gainArmor", amount: 1 };

export function minion(name: string, text: unknown[] = [], figures = {}) {
  return { name, type: "minion", cost: 1, attack: 1, health: 3, split: 0, text, ...figures };
}

export function spell(name: string, ...effects: unknown[]) {
  return { name, type: "spell", cost: 1, split: 0, text: effects.map(does) };
}

export function power(name: string, ...effects: unknown[]) {
  return { ...spell(name, ...effects), type: "power" };
}
