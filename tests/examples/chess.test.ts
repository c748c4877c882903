import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesIn } from "../../harness/files/cases.js";
import { ROOT, readJson, run } from "../support/cli.js";

const EXAMPLE = join(ROOT, "examples/chess");

test("the chess example finds, shrinks and groups both real differences", async () => {
  const { groups } = await run(
    "--game",
    join(EXAMPLE, "game.js"),
    "--seeds",
    "3..4",
    "--keep-going",
    "--shrink-time",
    "1m",
    "--timeout",
    "2m",
  );
  const leaders = Object.fromEntries(groups.map(({ title, leader }) => [title, leader]));
  for (const title of ["diverge: en passant", "diverge: verdict"])
    expect(readJson(leaders[title].case).script).toHaveLength(1);
  expect(readJson(leaders["diverge: verdict"].original).script.length).toBeGreaterThan(100);
});

test("it takes under 150 lines", () => {
  expect(filesIn(EXAMPLE, ".js").flatMap((file) => readFileSync(file, "utf8").split("\n")).length).toBeLessThan(150);
});
