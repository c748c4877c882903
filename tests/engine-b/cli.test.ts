import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { batch, CLI, cli, does, ENGINE, folderOf, minion, replies, spell } from "./support.js";

const table = (active: number) =>
  [
    `Status: playing, player ${active}`,
    "Player 0: health 30, armor 0, fatigue 0, deck 0",
    "Player 1: health 30, armor 0, fatigue 0, deck 0",
    "Log:",
  ].join("\n");

test.each([[["--help"]], [["play", "--help"]], [["batch", "-h"]], [["--fast", "-h"]]])(
  "%j prints the usage",
  (args) => {
    expect(cli(args)).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:"), stderr: "" });
  },
);

test("play takes a byte-order mark, CRLF, skipped lines and a last line without LF", () => {
  const level = join(folderOf({ "level.json": "\ufeff{\r\n}\r\n" }), "level.json");
  expect(cli(["play", level], "\ufeffEND\r\n\r\n# note\r\njump")).toMatchObject({
    status: 0,
    stdout: `${table(0)}\n\n> END\n${table(1)}\n\n> jump\nError: unknown command\n`,
  });
});

test("play tells on standard error why a card is invalid", () => {
  const { stderr } = cli(["play"], `define ${JSON.stringify(spell("S", { type: "summon", card: "Z", count: 1 }))}\n`);
  expect(stderr).toBe('define: text[0].effect.card: no card is named "Z"\n');
});

test.each<[string, Record<string, string>, (folder: string) => string[], RegExp]>([
  ["no mode", {}, () => [], /play or batch/],
  ["an unknown option", {}, () => ["batch", "--fast"], /--fast/],
  ["a missing level", {}, (folder) => ["play", join(folder, "none.json")], /none\.json: .*no such file/],
  [
    "an invalid level",
    { "l.json": '{"seed":0}' },
    (folder) => ["play", join(folder, "l.json")],
    /l\.json: seed: must be/,
  ],
  [
    "a level that is no JSON",
    { "l.json": '{\r\n  "seed": NaN\r\n}\r\n' },
    (folder) => ["play", join(folder, "l.json")],
    /^.*l\.json: .*NaN.*JSON\n$/,
  ],
  ["a card that is no JSON", { "a.json": "{" }, (folder) => ["batch", "--cards", folder], /a\.json: .*JSON/],
  ["a card that is no object", { "a.json": "3" }, (folder) => ["batch", "--cards", folder], /a\.json: card: must be/],
  [
    "an ill-formed card",
    {
      "a.json": JSON.stringify(minion("A")),
      "b.json": JSON.stringify(minion("B", [does({ type: "draw", count: 1 })])),
    },
    (folder) => ["play", "--cards", folder],
    /b\.json: text\[0\]: ill-formed/,
  ],
])("%s gives one message and exit code 2", (_, files, args, message) => {
  const { status, stdout, stderr } = cli(args(folderOf(files)));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

function openToRead(path: string) {
  const descriptor = openSync(path, "r");
  onTestFinished(() => closeSync(descriptor));
  return descriptor;
}

test.each([
  ["batch", ""],
  ["play", `${table(0)}\n`],
])("%s gives one line and exit code 2 when standard input is a folder", (mode, stdout) => {
  const folder = openToRead(folderOf({}));
  expect(spawnSync(process.execPath, [CLI, mode], { stdio: [folder, "pipe", "pipe"], encoding: "utf8" })).toMatchObject(
    {
      status: 2,
      stdout,
      stderr: expect.stringMatching(/^spellgrid-b: standard input: EISDIR: .*\n$/),
    },
  );
});

test.each(["batch", "play", "--help"])("%s gives one line and exit code 2 when it cannot write its output", (mode) => {
  // A read-only descriptor, since not every system has /dev/full.
  const output = openToRead(join(folderOf({ out: "" }), "out"));
  const input = '{"id":1,"setup":{},"script":[]}\n';
  const { status, stderr } = spawnSync(process.execPath, [CLI, mode], {
    input,
    stdio: ["pipe", output, "pipe"],
    encoding: "utf8",
  });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^spellgrid-b: standard output: EBADF: .*\n$/);
});

test("the bundle finds the stock cards", () => {
  const bundle = join(ENGINE, "dist/cli.bundle.mjs");
  const { stdout } = spawnSync(process.execPath, [bundle, "play"], { input: 'give 0 "Wisp"', encoding: "utf8" });
  expect(stdout).toContain('Created 0 #1 "Wisp"');
});

test("--cards replaces the stock cards", () => {
  const folder = folderOf({ "a.json": JSON.stringify(minion("A")), "notes.txt": "no card" });
  const { stdout } = cli(["play", "--cards", folder], 'give 0 "A"\ngive 0 "Wisp"\n');
  expect(stdout).toMatch(/Created 0 #1 "A"\n\n> give 0 "Wisp"\nError: unknown card\n$/);
});

test("batch goes on after bad requests and levels", () => {
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const lines = [
    "",
    '{"id":1.5,"setup":{},"script":[]}',
    '{"id":1,"script":[]}',
    '{"id":1,"setup":{},"script":["a\\nb"]}',
    '{"id":"a","setup":null,"script":[]}',
    `{"id":2,"setup":{"cards":[${JSON.stringify(minion("A", [does("deep")])).replace('"deep"', deep)}]},"script":[]}`,
    JSON.stringify({ id: 3, setup: { grid: [". ".repeat(500_000)] }, script: [] }),
    '{"id":4,"setup":{},"script":["end",""]}',
  ];
  expect(replies(cli(["batch"], lines.join("\n")).stdout)).toMatchObject([
    ...Array(4).fill({ id: null, error: "invalid request" }),
    ...["a", 2, 3].map((id) => ({ id, error: "invalid level" })),
    { id: 4, frames: [table(0), `> end\n${table(1)}`, ""] },
  ]);
});

test("a reply carries any name and any line", () => {
  const name = 'é "\\ \ud800 😀';
  const line = `give\t0 ${JSON.stringify(name)}`;
  const [{ frames }] = batch([{ setup: { cards: [minion(name)] }, script: [line, "\u0001\udc00"] }]);
  expect(frames[1]).toContain(`> ${line}\n`);
  expect(frames[1]).toContain('Created 0 #1 "é \\"\\\\ \\ud800 😀"');
  expect(frames[2]).toBe("> \u0001\udc00\nError: unknown command");
});

test("a byte-order mark inside the first request is kept", () => {
  const name = "A\ufeffB";
  const [{ frames }] = batch([{ setup: { cards: [minion(name)], minions: [{ card: name }] }, script: [] }]);
  expect(frames[0]).toContain(`board #1 "${name}"`);
});

test("batch waits for input on a non-blocking pipe", async () => {
  // Node makes standard input non-blocking when it opens it as a stream.
  const engine = spawn(process.execPath, ["--import", "data:text/javascript,process.stdin", CLI, "batch"]);
  const closed = once(engine, "close");
  for (const id of [1, 2, 3]) {
    engine.stdin.write(`${JSON.stringify({ id, setup: {}, script: [] })}\n`);
    const [reply] = await Promise.race([once(engine.stdout, "data"), closed]);
    expect(JSON.parse(reply)).toEqual({ id, frames: [table(0)] });
  }
  engine.stdin.end();
  expect((await closed)[0]).toBe(0);
});

test("batch answers before input ends, and ends quietly when its output is closed", async () => {
  const engine = spawn(process.execPath, [CLI, "batch"]);
  const request = '{"id":1,"setup":{},"script":[]}\n';
  let stderr = "";
  engine.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  engine.stdin.write(request);
  expect(JSON.parse((await once(engine.stdout, "data"))[0])).toEqual({ id: 1, frames: [table(0)] });
  engine.stdout.destroy();
  await once(engine.stdout, "close");
  engine.stdin.write(request);
  expect([(await once(engine, "close"))[0], stderr]).toEqual([0, ""]);
});
