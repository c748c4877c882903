import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run } from "../support/cli.js";

const example = (name: string, seeds: string) =>
  run("--game", join(ROOT, "examples", name, "game.ts"), "--seeds", seeds, "--keep-going", "--shrink-time", "1m");

test("chess.js castles without a rook", async () => {
  const { groups } = await example("chess", "2..2");
  expect(groups.find(({ members }) => members.includes("2"))).toMatchObject({
    blame: { engine: "chess.js" },
    exhibit: { case: { setup: expect.stringMatching(/^[^rR]* w [KQ] /) } },
  });
});

test("marked alone keeps a space at the end of a paragraph", async () => {
  expect((await example("markdown", "1")).groups).toMatchObject([
    { blame: { engine: "marked" }, exhibit: { case: { setup: "a " } } },
  ]);
});

test("denque's splice throws at the end of the queue", async () => {
  expect((await example("queue", "1")).groups).toMatchObject([{ title: expect.stringContaining("RangeError") }]);
});

test("functions, a Python command and a served engine agree", async () => {
  expect(await example("python", "50")).toMatchObject({ exitCode: 0, compared: 50 });
});
