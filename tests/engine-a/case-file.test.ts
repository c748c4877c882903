// CLI-7
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, folderOf, minion, runCli } from "./support.js";

const fileOf = (text: string) => join(folderOf({ "case.json": text }), "case.json");
const saved = (value: unknown) => fileOf(JSON.stringify(value));
const setup = { minions: [{ card: "Wisp" }] };

/** What CLI-1 prints for these lines on the level `setup`. */
const plainly = (lines: string[]) => runCli(["play", saved(setup)], lines.join("\n")).stdout;

test("the script and then standard input are one game", () => {
  const script = ["damage 1 #1", "", "# note", "fly", " end\r"];
  const result = runCli(["play", saved({ format: 1, setup, script, origin: { seed: 0 } })], "\uFEFFundo\nundo");
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: plainly([...script, "undo", "undo"]) });
  expect(result.stdout).toContain("Destroyed #1");
});

test("the script may be left out", () => {
  expect(runCli(["play", saved({ setup })], "end").stdout).toBe(plainly(["end"]));
});

test("a byte-order mark and CRLF in the file change nothing", () => {
  const text = JSON.stringify({ setup, script: ["end"] }, null, 2).replaceAll("\n", "\r\n");
  expect(runCli(["play", fileOf(`\uFEFF${text}\r\n`)]).stdout).toBe(plainly(["end"]));
});

test("a line of the script is taken as batch takes it", () => {
  const request = { id: 1, setup, script: ["\uFEFFend", "e\uFEFFnd", "end\rend"] };
  const { frames } = JSON.parse(runCli(["batch"], JSON.stringify(request)).stdout);
  expect(runCli(["play", saved(request)]).stdout).toBe(`${frames.join("\n\n")}\n`);
});

test("the cases of before print nothing and carry nothing over", () => {
  const before = [
    { setup: null, script: ["end"] },
    { setup: {}, before: "ignored" },
    { setup: {}, script: ["define {}", "save", `define ${JSON.stringify(minion("A"))}`] },
  ];
  const script = ['give 0 "A"', "load"];
  const result = runCli(["play", saved({ before, setup, script })]);
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: plainly(script) });
  expect(result.stdout).toContain("Error: unknown card");
});

test("an invalid card in the script is explained with its place", () => {
  const file = saved({ setup, script: ["end", `define ${JSON.stringify(minion("A", [], { health: 0 }))}`] });
  expect(runCli(["play", file])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`${file}: script[1]: card.health: expected`),
  });
});

test.each<[string, unknown]>([
  ["setup: expected an object, got null", { setup: null }],
  ['setup: unknown field "sede"', { setup: { sede: 1 } }],
  ["setup.seed: expected a whole number", { setup: { seed: 0 } }],
  ["setup.grid[0], cell 0: expected", { setup: { grid: ["Rock"] } }],
  ['setup.minions[0].card: no card is named "Wsip"', { setup: { minions: [{ card: "Wsip" }] } }],
  ["script: expected a list, got null", { setup, script: null }],
  ["script[1]: expected a string with no line feed, got 1", { setup, script: ["end", 1] }],
  ["script[0]: expected a string with no line feed", { setup, script: ["end\nend"] }],
  ["before: expected a list, got an object", { setup, before: {} }],
  ["before[0]: expected an object, got 1", { setup, before: [1] }],
  ["before[0].setup: this field is required", { setup, before: [{ script: [] }] }],
  ["before[0].script[0]: expected a string", { setup, before: [{ setup: null, script: [1] }] }],
  ['unknown field "script"', { script: [] }],
])("exit code 2 and one line: %s", (message, value) => {
  const file = saved(value);
  const { status, stdout, stderr } = runCli(["play", file], "end");
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(`${file}: ${message}`);
  expect(stderr.trimEnd()).not.toContain("\n");
});

test("a terminal is told that it may go on, after a case only", () => {
  // Node cannot open a terminal by itself, so the pipe is marked as one.
  const args = ["--import", "data:text/javascript,process.stdin.isTTY=true", CLI, "play"];
  const atTerminal = (value: unknown) =>
    spawnSync(process.execPath, [...args, saved(value)], { input: "undo", encoding: "utf8" });
  expect(atTerminal({ setup, script: ["end"] })).toMatchObject({
    stdout: plainly(["end", "undo"]),
    stderr: expect.stringMatching(/^.*more commands.*Ctrl-D.*\n$/),
  });
  expect(atTerminal(setup).stderr).toBe("");
});
