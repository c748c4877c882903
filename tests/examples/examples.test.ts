import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run } from "../support/cli.js";

const example = (name: string, seeds: string) =>
  run("--game", join(ROOT, "examples", name, "game.ts"), "--seeds", seeds, "--keep-going", "--shrink-time", "1m");

test("chess.js castles without a rook", { tags: "slow" }, async () => {
  const { groups } = await example("chess", "2..2");
  expect(groups.find(({ members }) => members.includes("2"))).toMatchObject({
    blame: { engine: "chess.js" },
    exhibit: { case: { setup: expect.stringMatching(/^[^rR]* w [KQ] /) } },
  });
});

test("marked alone keeps a space at the end of a paragraph", { tags: "slow" }, async () => {
  expect((await example("markdown", "1")).groups).toMatchObject([
    { blame: { engine: "marked" }, exhibit: { case: { setup: "a " } } },
  ]);
});

test("denque's splice throws at the end of the queue", async () => {
  expect((await example("queue", "1")).groups).toMatchObject([{ title: expect.stringContaining("RangeError") }]);
});

test("Day.js has come to pad a year below 1000", { tags: "slow" }, async () => {
  const [{ exhibit }, ...others] = (await example("dates", "40")).groups;
  expect([exhibit.b.frames[0], exhibit.a.frames[0], others]).toEqual([
    'result: "0999-12-31"',
    'result: "999-12-31"',
    [],
  ]);
});

test("sort -n does not read an exponent", async () => {
  expect((await example("sort", "3")).groups[0]).toMatchObject({
    title: expect.stringContaining("another order"),
    exhibit: { case: { setup: { stdin: expect.stringContaining("e+21") } } },
  });
});

test("functions, a Python command and a served engine agree", async () => {
  expect(await example("python", "50")).toMatchObject({ exitCode: 0, compared: 50 });
});
