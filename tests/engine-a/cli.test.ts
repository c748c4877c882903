import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { CLI, folderOf, minion, runCli } from "./support.js";

const table = (active: number) =>
  [
    `Status: playing, player ${active}`,
    "Player 0: health 30, armor 0, fatigue 0, deck 0",
    "Player 1: health 30, armor 0, fatigue 0, deck 0",
    "Log:",
  ].join("\n");

const replies = (input: string) =>
  runCli(["batch"], input)
    .stdout.trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("play prints a frame a command, and nothing for a skipped line", () => {
  const { stdout, status } = runCli(["play"], "\uFEFFend\r\n\r\n# note\nfly");
  expect(stdout).toBe(`${table(0)}\n\n> end\n${table(1)}\n\n> fly\nError: unknown command\n`);
  expect(status).toBe(0);
});

test("play explains an invalid card on standard error", () => {
  const { stdout, stderr } = runCli(["play"], `define ${JSON.stringify(minion("A", [], { health: 0 }))}\n`);
  expect(stdout).toContain("Error: invalid card");
  expect(stderr).toContain("card.health: expected a whole number, 1 to 999, got 0");
});

test("files may have a byte-order mark and CRLF", () => {
  const saved = (value: unknown) => `\uFEFF${JSON.stringify(value, null, 2).replaceAll("\n", "\r\n")}`;
  const cards = folderOf({ "a.json": saved(minion("A")), "notes.txt": "not a card" });
  const level = join(folderOf({ "l.json": saved({ minions: [{ card: "A" }] }) }), "l.json");
  expect(runCli(["play", level, "--cards", cards]).stdout).toContain('board #1 "A" 1/3');
});

test.each([[["--help"]], [["play", "--help"]], [["batch", "--help"]], [["--unknown", "-h"]]])(
  "%j prints the usage",
  (args) => {
    expect(runCli(args)).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
  },
);

test.each<[string, (folder: string) => string[]]>([
  ["expected play or batch", () => []],
  ["--fast", () => ["batch", "--fast"]],
  ['unexpected argument "x"', () => ["batch", "x"]],
  ["none.json: cannot be read", (folder) => ["play", join(folder, "none.json")]],
  ["broken.txt: not JSON", (folder) => ["play", join(folder, "broken.txt")]],
  ["seed.json: seed: expected a whole number", (folder) => ["play", join(folder, "seed.json")]],
  ["seed.json: card.type: expected one of", (folder) => ["batch", "--cards", folder]],
  ["none: cannot be read as a card folder", (folder) => ["batch", "--cards", join(folder, "none")]],
])("exit code 2 and one line: %s", (message, args) => {
  const { status, stdout, stderr } = runCli(args(folderOf({ "broken.txt": "{", "seed.json": '{"seed":0}' })));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr.trimEnd()).not.toContain("\n");
});

test("batch goes on after a bad request or level", () => {
  const deep = `${'{"neighbours":'.repeat(100_000)}"self"${"}".repeat(100_000)}`;
  const deepCard = JSON.stringify(minion("A", [0])).replace("[0]", `[${deep}]`);
  const input = [
    "",
    '{"id":1.5,"setup":{},"script":[]}',
    '{"id":1,"setup":{},"script":["a\\nb"]}',
    '{"id":2,"setup":null,"script":[]}',
    `{"id":3,"setup":{"cards":[${deepCard}]},"script":[]}`,
    '{"id":"last","setup":{},"script":["end",""]}',
  ];
  expect(replies(input.join("\n"))).toMatchObject([
    ...Array(3).fill({ id: null, error: "invalid request" }),
    { id: 2, error: "invalid level" },
    { id: 3, error: "invalid level", detail: expect.stringContaining("at most 16") },
    { id: "last", frames: [table(0), `> end\n${table(1)}`, ""] },
  ]);
});

test("the LF that ends batch's input starts no further request", () => {
  expect(replies('{"id":1,"setup":{},"script":[]}\n')).toEqual([{ id: 1, frames: [table(0)] }]);
});

test("from and show leave out frames", () => {
  const requests = [{ from: 2 }, { show: [0, 2] }, { from: 1, show: [0, 1] }, { from: "2", show: 1 }];
  const input = requests.map((more) => JSON.stringify({ id: 0, setup: {}, script: ["end", "end"], ...more }));
  expect(replies(input.join("\n")).map(({ frames }) => frames.map(Boolean))).toEqual([
    [false, false, true],
    [true, false, true],
    [false, true, false],
    [true, true, true],
  ]);
});

test("batch answers before input ends, and a closed pipe ends it quietly", async () => {
  const child = spawn(process.execPath, [CLI, "batch"]);
  const stderr = child.stderr.toArray();
  const request = '{"id":1,"setup":{},"script":[]}\n';
  child.stdin.write(request);
  const [first] = await once(child.stdout, "data");
  expect(JSON.parse(first)).toEqual({ id: 1, frames: [table(0)] });
  child.stdout.destroy();
  child.stdin.write(request);
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await stderr).toEqual([]);
});

test("batch serves pipes that do not block", async () => {
  // Making the streams puts both pipes into that mode.
  const preload = "data:text/javascript,process.stdin;process.stdout";
  const child = spawn(process.execPath, ["--import", preload, CLI, "batch"]);
  const long = `${JSON.stringify({ id: 1, setup: {}, script: Array(20_000).fill("save") })}\n`;
  const short = '{"id":2,"setup":{},"script":[]}\n';
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.write(long);
  expect(JSON.parse((await lines.next()).value).frames).toEqual([
    table(0),
    ...Array(20_000).fill(`> save\n${table(0)}`),
  ]);
  child.stdin.end(short);
  expect(JSON.parse((await lines.next()).value)).toEqual({ id: 2, frames: [table(0)] });
});
