import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  caseFile,
  diffrig,
  engine,
  engineCommand,
  fileWith,
  folder,
  ROOT,
  readJson,
  run,
  sums,
  sumsWith,
} from "../../support/cli.js";

const NEWT = { name: "Newt", type: "minion", cost: 1, attack: 1, health: 2, split: 0, text: [] };
const FEW = ["--only", "tokens,deathrattle", "--size", "small"];
const cardFolder = (card: unknown) => join(fileWith(card, "newt.json"), "..");

test("the engines agree, with every oracle and a seed through play", async () => {
  expect(
    await run("--seeds", "171..230", "--relations", "7", "--regressions", join(ROOT, "tests/regressions")),
  ).toMatchObject({ exitCode: 0, compared: 60, findings: [] });
});

test.each(["tiny", "small", "large", "max"])("the engines agree at size %s", { tags: "slow" }, async (size) => {
  expect(await run("--seeds", { max: "4..4", large: "6" }[size] ?? "15", "--size", size)).toMatchObject({
    exitCode: 0,
    findings: [],
  });
});

test("a finding gives its seed, command, diff, smallest case and a replay command that works", async () => {
  const out = folder();
  const { stdout, exitCode } = await diffrig("run", "--plant", "stale-token-position", ...FEW, "--out", out);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /^Seed \d+ diverges at command \d+ of \d+\n\n {2}> .*--- engine-a\n {2}\+\+\+ engine-b\n.*Shrunk to \d commands?, /s,
  );
  const replay = /Replay: diffrig (.*)/.exec(stdout)[1].split(" ");
  expect(await diffrig(...replay)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("diverges") });
  expect(await diffrig("replay", replay[1])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("agree") });

  const [{ seed, original }] = readJson(out, "result.json").findings;
  await diffrig("shrink", String(seed), ...FEW, "--plant", "stale-token-position", "--out", join(out, "again"));
  expect(readJson(out, "again", String(seed), "case.json").script.length).toBeLessThanOrEqual(
    Math.min(3, readJson(original).script.length),
  );
});

test("seed 200 also goes through play, with a byte-order mark and CRLF", { tags: "slow" }, async () => {
  const spy = fileWith(
    `import { readFileSync } from "node:fs";
     const file = process.argv[3];
     const script = readFileSync(0, "utf8");
     console.log(JSON.stringify([readFileSync(file, "utf8"), script]));`,
    "spy.mjs",
  );
  const played = fileWith({ format: 1, via: "play", setup: {}, script: ["# hi"] });
  const { stdout } = await diffrig("replay", played, "--b", `node ${spy} play {setup}`);
  expect(stdout).toContain(String.raw`+["\ufeff{}\r\n","\ufeff# hi\r\n"]`);

  const game = fileWith(
    `import game from ${JSON.stringify(join(ROOT, "dist/bin/game.js"))};
     export default { ...game, asPlayed: () => ({ setup: { seed: 0 }, script: [] }) };`,
    "game.mjs",
  );
  expect((await run("--game", game, "--seeds", "199..201")).findings).toMatchObject([
    { seed: 200, verdict: "invalid case" },
  ]);
});

test("a crash is told with its seed and the end of standard error", async () => {
  const { stdout } = await diffrig("run", ...sums("mid-line"), "--seeds", "8", "--shrink-time", "0", "--out", folder());
  expect(stdout).toMatch(/Seed 7 crashes an engine.*out of cheese.*Not shrunk; it has 5 commands.*6 seeds agreed/s);
});

test("a diff leaves out what normalize removed, and shows standard error", async () => {
  const blind = sumsWith('normalize: (frame) => frame.replace(/last.*/, "")');
  const { stdout } = await diffrig("replay", caseFile(["add 13"]), ...sums("wrong-sum", "chatter"), ...blind);
  expect([stdout.includes("carrying the one"), stdout.includes("last 13")]).toEqual([true, false]);
});

test("a seed that avoid has narrowed is told with the flags that make its case", async () => {
  const game = sumsWith(`mechanics: [{ name: "plain" }, { name: "noise" }],
    generate: (_, { mechanics }) => ({ setup: { start: 0 }, script: [mechanics.includes("noise") ? "add 1" : "add 13"] })`);
  const known = fileWith([{ reason: "noisy", match: { lines: "^noise" }, avoid: "noise" }]);
  const flags = [...sums("wrong-sum"), ...game];
  const { stdout } = await diffrig("run", ...flags, "--known", known, "--shrink-time", "0", "--out", folder());
  expect(stdout).toMatch(
    /^Seed 1 diverges .* \(made with --without noise\)$.*by its number, add --without noise, unless it is a multiple of 11\./ms,
  );
  expect((await diffrig("replay", "1", ...flags, "--without", "noise")).exitCode).toBe(1);
});

test("power plays a game's legal moves", async () => {
  const game = fileWith(
    `import game from ${JSON.stringify(join(ROOT, "dist/bin/game.js"))};
     const mover = { start() {}, step() {}, moves: () => ["right"] };
     const setup = { stockCards: false, grid: ["BABA IS YOU", "ROCK IS WEAK", "ROCK IS SINK", "baba rock ."] };
     export default { engines: { ...game.engines, c: mover }, generate: () => ({ setup, moves: 1 }) };`,
    "game.mjs",
  );
  const { stdout } = await diffrig(
    "power",
    "weak-before-sink",
    "--game",
    game,
    "--starts",
    "1",
    "--seeds",
    "2",
    "--shrink-time",
    "0",
    "--json",
  );
  expect(JSON.parse(stdout).bugs).toMatchObject([{ seeds: [1] }]);
});

test("generated cases pipe into batch, and each is a case file", async () => {
  const { stdout } = await diffrig("gen", "3..5");
  const replies = (await engine("a", ["batch"], stdout)).stdout.trim().split("\n");
  expect(replies.map((line) => JSON.parse(line).id)).toEqual([3, 4, 5]);
  expect((await diffrig("replay", fileWith(`\uFEFF${stdout.split("\n")[0]}\r\n`))).exitCode).toBe(0);
});

test("a batch engine and one without batch mode can be compared", async () => {
  expect(await run("--seeds", "8", "--relations", "0", "--b", `${engineCommand("b")} play {setup}`)).toMatchObject({
    exitCode: 0,
    compared: 8,
  });
});

test("--cards draws on the user's cards", async () => {
  expect((await diffrig("gen", "1..20", "--cards", cardFolder(NEWT))).stdout).toContain(JSON.stringify(NEWT));
});

test("reach names what was never reached first", async () => {
  const { stdout } = await diffrig("reach", "--seeds", "150", "--only", "core-grid", "--without", "melt");
  expect(stdout).toMatch(/^Never reached in 150 seeds:\n {2}mechanics: .*\bmelt\b.*\n {2}events: .*Melted/);
  expect(stdout).not.toMatch(/mechanics: .*\bsink\b/);
  expect(stdout).toMatch(/Impossible pairs, not counted:.*battlecry \+ /s);
});

test("power finds a bug from each start, and fails when the generators cannot reach it", { tags: "slow" }, async () => {
  const { bugs } = JSON.parse((await diffrig("power", "hazards-reversed", "--starts", "2", "--json")).stdout);
  expect(bugs).toMatchObject([
    { bug: "hazards-reversed", seeds: [expect.any(Number), expect.any(Number)], shrunk: { commands: 1 } },
  ]);
  const blind = await diffrig("power", "hazards-reversed", "--starts", "1", "--seeds", "30", "--without", "step");
  expect(blind).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("Missed: hazards-reversed") });
});

describe("bad input gets one clear message and exit 2", () => {
  test.each([
    [() => ["run", "--seeds", "0"], /--seeds.*whole number from 1/],
    [() => ["run", "--seeds", "9..3"], /must not end before it starts/],
    [() => ["run", "--shard", "3/2"], /--shard.*I\/N/],
    [() => ["run", "--time", "soon"], /--time.*30m/],
    [() => ["run", "--nightly", "2026-02-30"], /--nightly.*date/],
    [() => ["run", "--only", "flying"], /--only: no mechanic or group is named "flying"/],
    [() => ["run", "--plant", "nothing"], /no planted bug is named "nothing"/],
    [() => ["run", "--cards", cardFolder({ ...NEWT, health: 0 })], /newt\.json: health: /],
    [() => ["run", "--cards", cardFolder("{")], /newt\.json: not valid JSON/],
    [() => ["run", "--known", fileWith([{ witness: "x" }])], /file\.json: \[0\]\.reason: /],
    [() => ["run", "--game", fileWith("export default {}", "game.mjs")], /game\.mjs: .*"generate"/],
    [() => ["replay", "missing.json"], /missing\.json: cannot be read/],
    [() => ["replay", fileWith({ format: 2, setup: {}, script: [] })], /file\.json: format: must be 1/],
    [() => ["replay", fileWith({ format: 1, setup: {}, script: [1] })], /file\.json: script\[0\]: /],
    [() => ["replay", fileWith({ format: 1, setup: { seed: 0 }, script: [] })], /file\.json: setup: .*seed/],
    [() => ["solve", fileWith({ grid: ["bab"] })], /file\.json: grid/],
    [() => ["solve", fileWith({}), "--never-rule", "BABA IS YUO"], /--never-rule: YUO/],
    [() => ["merge", folder()], /holds no run/],
    [() => ["run", ...sums(), "--b", "no-such-engine batch", "--seeds", "3"], /^diffrig: cannot start the engine/],
    [() => ["dance"], /unknown command/],
  ])("call %#", async (args, message) => {
    const { exitCode, stderr, stdout } = await diffrig(...args());
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect([exitCode, stdout]).toEqual([2, ""]);
  });
});
