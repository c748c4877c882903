import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ENGINE = fileURLToPath(new URL("../../engine-a", import.meta.url));
export const CLI = join(ENGINE, "dist", "cli.js");

export function runCli(args: string[], input = "") {
  return spawnSync(process.execPath, [CLI, ...args], { input, encoding: "utf8" });
}

/** A folder of these files, which lasts as long as the test. */
export function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "engine-a-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export const keyword = (word: string) => ({ kind: "keyword", keyword: word });
export const trigger = (on: unknown) => ({ kind: "trigger", on });
export const effect = (type: string, fields: object = {}) => ({ kind: "effect", effect: { type, ...fields } });
export const aura = (type: string, fields: object = {}) => ({ kind: "aura", modifier: { type, ...fields } });

export function minion(name: string, text: unknown[] = [], fields: object = {}) {
  return { name, type: "minion", cost: 1, attack: 1, health: 3, split: 0, text, ...fields };
}

export function spell(name: string, text: unknown[] = [], fields: object = {}) {
  return { name, type: "spell", cost: 1, split: 0, text, ...fields };
}

export function power(name: string, text: unknown[] = []) {
  return spell(name, text, { type: "power" });
}
