// What real libraries, files and test runners do around the rig.
import { mkdirSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { visible } from "../../../harness/core/words.js";
import { readCase } from "../../../harness/files/cases.js";
import { replay } from "../../../spellgrid/index.js";
import { diffrig, fileWith, folder, moduleWith, ROOT, run } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const gameWith = (body: string, before = "") =>
  moduleWith(
    `${before}\nexport default { generate: (seed) => seed, engines: { a: (n) => n, b(n) {\n${body}\nreturn n; } } };`,
  );
const plain = { generate: (seed) => seed, engines: { a: (n) => n, b: (n) => n } };

test.each([
  ["an unhandled rejection", 'Promise.reject(new Error("late"))'],
  ["a short timer", 'setTimeout(() => { throw new Error("late") }, 5)'],
])("%s is blamed on its own seed", async (_, leftover) => {
  const { findings } = await runOf(gameWith(`if (n === 7) ${leftover};`), { seeds: 20, shrinkTime: 0 });
  expect(findings).toMatchObject([{ seed: 7, verdict: "crash" }]);
});

test.each([
  ["a long timer that throws", "setTimeout(fail, 600_000)", 1],
  ["an interval that throws", "setInterval(fail, 600_000)", 1],
  ["a rejection after two sleeps", "sleep(600_000).then(() => sleep(600_000)).then(fail)", 1],
  ["a time limit that its work clears", "setTimeout(clearTimeout, 300_000, setTimeout(fail, 600_000))", 0],
])("%s ends a run with its exit code", { tags: "slow" }, async (_, leftover, exitCode) => {
  const head =
    'import { setTimeout as sleep } from "node:timers/promises"; const fail = () => { throw new Error("late") };';
  const game = gameWith(`if (n === 2) ${leftover};`, head);
  expect((await runOf(game, { seeds: 2, shrinkTime: 0 })).exitCode).toBe(exitCode);
});

test("a long timer that throws in a served engine leaves no run green", { tags: "slow" }, async () => {
  const source = `import { serve } from "diffrig";
    await serve((n) => (setTimeout(() => { throw new Error("late") }, 600_000), n));`;
  const b = `node ${fileWith(source, "served.mjs", join(gameWith(""), ".."))}`;
  expect((await runOf(plain, { b, seeds: 2, shrinkTime: 0 })).findings).toMatchObject([
    { message: expect.stringContaining("late") },
  ]);
});

test("an error that one engine throws comes with its file, line and stack", async () => {
  const game = gameWith("if (n === 2) inner();", "function inner() { return null.x; }");
  const { stdout } = await diffrig("run", "--game", game, "--seeds", "2", "--out", folder());
  expect(stdout).toMatch(/engine-b threw it:\n +at inner \(\S*game\.mjs:1:\d+\)\n +at .*game\.mjs:3:\d+\)\n\n/);
});

test("two error classes of one name in TypeScript keep that name", async () => {
  const dir = folder();
  for (const name of ["old.ts", "new.ts"])
    fileWith(
      "export class Bad extends Error {}\nexport default (n: number) => { if (n > 1) throw new Bad(); return n; };",
      name,
      dir,
    );
  const source =
    'import a from "./old.js"; import b from "./new.js"; export default { generate: (n: number) => n, engines: { a, b } };';
  expect((await runOf(fileWith(source, "game.ts", dir), { seeds: 2 })).exitCode).toBe(0);
});

test("what a game prints stays out of JSON", async () => {
  const game = ["--game", gameWith("", 'console.log("Welcome!"); process.stdout.write("v1\\n");')];
  const [ran, generated] = await Promise.all([run(...game, "--seeds", "2"), diffrig("gen", "1", ...game)]);
  expect([ran.compared, JSON.parse(generated.stdout).setup]).toEqual([2, 1]);
});

test.each([[""], [" 1"]])("a lock of an earlier process with this one's id holds nothing", async (start) => {
  const out = folder();
  fileWith(`${process.pid} ${hostname()}${start}`, ".lock", out);
  expect((await runOf(plain, { seeds: 2, out })).exitCode).toBe(0);
});

test("calls of the library end under mocked timers, and leave no process", async () => {
  const script = `import { execFileSync } from "node:child_process";
    import { mock } from "node:test";
    import { assertAgree } from "diffrig";
    import game from "./game.mjs";
    mock.timers.enable();
    await assertAgree(game, { seeds: 3000 });
    for (let i = 0; i < 2; i++) await assertAgree("./game.mjs", { seeds: 2 });
    const parents = execFileSync("ps", ["-A", "-o", "ppid="], { encoding: "utf8" }).split(/\\s+/);
    console.log(parents.filter((parent) => Number(parent) === process.pid).length);`;
  const cwd = join(gameWith(""), "..");
  // The one child is `ps` itself.
  expect((await execa("node", [fileWith(script, "calls.mjs", cwd)], { cwd })).stdout).toBe("1");
});

test("a case that is typed by hand needs only its setup", async () => {
  for (const given of [{ setup: 4 }, fileWith({ setup: 4 })])
    expect((await replay({ game: plain, case: given })).answers[0]).toEqual({ frames: ["result: 4"] });
  await expect(replay({ game: plain, case: {} })).rejects.toThrow('needs a "setup" or a "script"');
  await expect(replay({ game: plain, case: fileWith({ setup: 4, steps: [1] }) })).rejects.toThrow("steps: is no field");
  await expect(replay({ game: plain, case: fileWith('{"setup": 1e999}') })).rejects.toThrow(
    "1e999 would reach the engines as Infinity",
  );
  await expect(replay({ game: plain, case: fileWith('{"setup": ["1", 9007199254740993]}') })).rejects.toThrow(
    "9007199254740993 would reach the engines as 9007199254740992",
  );
});

test("every case of a regressions folder runs, and litter is passed over", async () => {
  const regressions = folder();
  mkdirSync(join(regressions, "more"));
  for (const name of ["a.JSON", "more/b.json", "more-b.json"])
    fileWith({ setup: 1, expect: { frames: ["x"] } }, name, regressions);
  fileWith("\0\u0005", "._a.json", regressions);
  expect((await runOf(plain, { seeds: 1, regressions, keepGoing: true })).findings).toHaveLength(3);
});

test.each(["\uFEFF", ""])("a file in UTF-16 is refused by that name", async (mark) => {
  const file = join(folder(), "case.json");
  writeFileSync(file, `${mark}{"setup": 4}`, "utf16le");
  await expect(readCase(file)).rejects.toThrow("UTF-16");
});

test("a character that would reverse a line is shown as a code", () => {
  expect(visible("a\u202Eb\u2066\u200B")).toBe("a\\u202eb\\u2066\\u200b");
});

test("the memory cap holds where the system sets no limit", async () => {
  const game = gameWith("for (const kept = []; kept.length < 200; ) kept.push(Buffer.alloc(2 ** 22, 1)); for (;;);");
  const input = '{"id": 1, "setup": 1, "script": []}\n';
  const host = execa("node", [join(ROOT, "dist/bin/host.js"), game, "b", "150"], { input, reject: false });
  expect(await host).toMatchObject({ signal: "SIGKILL", stderr: expect.stringContaining("out of memory") });
});
