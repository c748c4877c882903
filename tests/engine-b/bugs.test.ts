import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENGINE } from "./support.js";

const read = (path: string) => readFileSync(join(ENGINE, path), "utf8");

test.each(readdirSync(join(ENGINE, "bugs")).filter((name) => name.endsWith(".bug.json")))("%s applies", (name) => {
  const patched = new Map<string, string>();
  for (const { file, find, replace } of JSON.parse(read(`bugs/${name}`)).edits) {
    const parts = (patched.get(file) ?? read(`dist/${file}`)).split(find);
    expect(parts.length - 1, `occurrences in ${file} of ${find}`).toBe(1);
    patched.set(file, parts.join(replace));
  }
  expect(patched.size).toBeGreaterThan(0);
});

test("scope.json names built files, each once", () => {
  const { rules, leftOut } = JSON.parse(read("bugs/scope.json"));
  const files = [...rules, ...Object.keys(leftOut)];
  expect(files.filter((file) => !existsSync(join(ENGINE, "dist", file)))).toEqual([]);
  expect(new Set(files).size).toBe(files.length);
});
