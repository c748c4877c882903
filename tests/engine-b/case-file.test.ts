import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, cli, folderOf, minion, spell } from "./support.js";

const table = (active: number): string =>
  [
    `Status: playing, player ${active}`,
    "Player 0: health 30, armor 0, fatigue 0, deck 0",
    "Player 1: health 30, armor 0, fatigue 0, deck 0",
    "Log:",
  ].join("\n");

const ENDED = `${table(0)}\n\n> end\n${table(1)}\n`;

const fileOf = (text: string): string => join(folderOf({ "case.json": text }), "case.json");
const play = (file: object, input = "") => cli(["play", fileOf(JSON.stringify(file))], input);

test("the script is played first, and standard input goes on with the same game", () => {
  expect(play({ setup: {}, script: ["end", "", "# note"], seed: "ignored" }, "\ufeffundo\r\n")).toMatchObject({
    status: 0,
    stdout: `${ENDED}\n> undo\n${table(0)}\n`,
    stderr: "",
  });
});

test("a case needs no script", () => {
  expect(play({ setup: {} }, "end")).toMatchObject({ status: 0, stdout: ENDED });
});

test("a byte-order mark and CRLF in the file change nothing", () => {
  const text = JSON.stringify({ setup: {}, script: ["end"] }, null, 2).replaceAll("\n", "\r\n");
  expect(cli(["play", fileOf(`\ufeff${text}\r\n`)])).toMatchObject({ status: 0, stdout: ENDED, stderr: "" });
});

test("earlier cases print nothing and leave nothing, and invalid levels are passed over", () => {
  const before = [
    { setup: { cards: [minion("A")] }, script: ["draw 0", "save", "define {}"] },
    { setup: null, script: ["end"] },
    { setup: {} },
    { setup: { minions: [{ card: "Wisp" }, { card: "Wsip" }] } },
  ];
  expect(play({ setup: {}, script: ["end", 'give 0 "A"'], before })).toMatchObject({
    status: 0,
    stdout: `${ENDED}\n> give 0 "A"\nError: unknown card\n`,
    stderr: "",
  });
});

test.each<[object, string]>([
  [{ setup: { seed: 0 }, script: ["end"] }, "setup.seed: must be a whole number"],
  [{ setup: null, before: [{ setup: {}, script: ["end"] }] }, "setup: must be an object"],
  [{ setup: { setup: {} } }, "setup.setup: unknown field"],
  [{ setup: {}, script: null }, "script: must be a list"],
  [{ setup: {}, script: ["end", 3] }, "script[1]: must be a string"],
  [{ setup: {}, script: ["end", "end\nend"] }, "script[1]: must be one line"],
  [{ setup: {}, before: {} }, "before: must be a list"],
  [{ setup: {}, before: [[]] }, "before[0]: must be an object"],
  [{ setup: {}, before: [{ script: [] }] }, "before[0].setup: must be the case's level"],
  [{ setup: {}, before: [{ setup: null, script: [1] }] }, "before[0].script[0]: must be a string"],
])("%j gives one line and exit code 2", (file, message) => {
  const { status, stdout, stderr } = play(file);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(`case.json: ${message}`);
  expect(stderr).toMatch(/^.*\n$/);
});

test("an invalid card in the script is explained with its place", () => {
  const card = spell("S", { type: "summon", card: "Z", count: 1 });
  const { status, stderr } = play({ setup: {}, script: ["end", `define ${JSON.stringify(card)}`] });
  expect(status).toBe(0);
  expect(stderr).toContain('case.json: script[1]: define: text[0].effect.card: no card is named "Z"\n');
});

test("a terminal is told that more may be typed, but only after a case", () => {
  // Node cannot open a terminal, so the child is told that it has one.
  const terminal = 'data:text/javascript,process.getBuiltinModule("node:tty").isatty = (fd) => fd === 0';
  const run = (text: string) =>
    spawnSync(process.execPath, ["--import", terminal, CLI, "play", fileOf(text)], { input: "", encoding: "utf8" });
  expect(run('{"setup":{},"script":["end"]}')).toMatchObject({
    stdout: ENDED,
    stderr: expect.stringMatching(/^.*more commands.*Ctrl-D.*\n$/),
  });
  expect(run("{}").stderr).toBe("");
});
