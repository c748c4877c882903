import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENGINE } from "./support.js";

const read = (...path: string[]) => readFileSync(join(ENGINE, ...path), "utf8");
const files = readdirSync(join(ENGINE, "bugs"), { recursive: true, encoding: "utf8" });
const bugs = files.filter((name) => name.endsWith(".bug.json"));

test.each(bugs)("every edit of %s finds its text exactly once", (name) => {
  const patched = new Map<string, string>();
  for (const { file, find, replace } of JSON.parse(read("bugs", name)).edits) {
    const parts = (patched.get(file) ?? read("dist", file)).split(find);
    expect(parts.length - 1, find).toBe(1);
    patched.set(file, parts.join(replace));
  }
  expect(patched.size).toBeGreaterThan(0);
});

test("the scope names built files, each once", () => {
  const { rules, leftOut } = JSON.parse(read("bugs", "scope.json"));
  const named = [...rules, ...Object.keys(leftOut)];
  expect(readdirSync(join(ENGINE, "dist"))).toEqual(expect.arrayContaining(named));
  expect(new Set(named).size).toBe(named.length);
});
