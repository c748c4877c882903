// A change that the engine's own commit and imports do not show is still no old bug.
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { crashText } from "../../../harness/core/crash.js";
import { codeNamedBy } from "../../../harness/engines/named-paths.js";
import { fileAsKnown } from "../../../harness/run/pinning.js";
import { fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";
import { Repo } from "../../support/repo.js";

/** It answers 1 where the seed is in the list, and 0 elsewhere. */
const engineOn = (list: string) => `import { readdirSync, readFileSync } from "node:fs";
  import { createInterface } from "node:readline";
  const wrong = ${list};
  for await (const line of createInterface({ input: process.stdin }))
    console.log(JSON.stringify({ id: JSON.parse(line).id, frames: ["result: " + Number(wrong.includes(JSON.parse(line).setup))] }));`;
const gameOn = (b: string) => ({
  "game.mjs": `export default { generate: (seed) => seed, engines: { a: () => 0, b: ${JSON.stringify(b)} } };`,
});

/** Files the bug of seed 1, makes the change, and gives the exit codes before and after it. */
async function exitCodes(repo: Repo, change: () => void, options = {}) {
  const [game, known] = [repo.at("game.mjs"), join(folder(), "known.json")];
  const { out } = await runOf(game, { seeds: 1, ...options });
  await fileAsKnown(["1"], { from: out, known, reason: "filed" });
  const before = await runOf(game, { seeds: 3, known, ...options });
  change();
  return [before, await runOf(game, { seeds: 3, known, ...options })].map(({ exitCode }) => exitCode);
}

test.each([
  ["its code, after a cd", "cd ../IMPL && node e.mjs", { "e.mjs": engineOn("[1, 2]") }, undefined],
  ["its code, with --build", "node ../IMPL/e.mjs", { "e.mjs": engineOn("[1, 2]") }, "true"],
  ["a file that it names", "node ../IMPL/e.mjs", { "wrong.json": [1, 2] }, undefined],
  ["a file that make runs", "make -s -C ../IMPL", { "wrong.json": [1, 2] }, undefined],
])(
  "an engine in the repository next door is not its own past after a change to %s",
  { tags: "slow" },
  async (_, command, change, build) => {
    const impl = new Repo({
      "e.mjs": engineOn('JSON.parse(readFileSync(new URL("wrong.json", import.meta.url)))'),
      "wrong.json": [1],
      Makefile: "run:\n\tnode e.mjs",
    });
    const repo = new Repo(gameOn(command.replace("IMPL", basename(impl.dir))));
    expect(await exitCodes(repo, () => impl.commit(change), { build })).toEqual([0, 1]);
  },
);

test("a file that the engine finds by itself counts before it is in git", async () => {
  const repo = new Repo({
    ...gameOn("node e.mjs"),
    "e.mjs": engineOn('readdirSync("wrong").map(Number)'),
    "wrong/1": "",
  });
  expect(await exitCodes(repo, () => repo.write({ "wrong/2": "" }))).toEqual([0, 1]);
});

test("--resume sees an uncommitted change to an engine whose command names no file", async () => {
  const repo = new Repo({ ...gameOn("make -s"), Makefile: "run:\n\tnode e.mjs", "e.mjs": engineOn("[9]") });
  const options = { seeds: 2, out: folder() };
  await runOf(repo.at("game.mjs"), options);
  repo.write({ "e.mjs": engineOn("[1]") });
  await expect(runOf(repo.at("game.mjs"), { ...options, resume: true })).rejects.toThrow("the files differ");
});

test("--resume sees an uncommitted change to a Python module that only the search path finds", async () => {
  const repo = new Repo({
    ...gameOn("PYTHONPATH=src python3 e.py"),
    "e.py": `import json, sys, own
for line in sys.stdin: print(json.dumps({"id": json.loads(line)["id"], "frames": [f"result: {own.value}"]}), flush=True)`,
    "src/own.py": "value = 0",
  });
  const options = { seeds: 2, out: folder() };
  await runOf(repo.at("game.mjs"), options);
  repo.write({ "src/own.py": "value = 10" });
  await expect(runOf(repo.at("game.mjs"), { ...options, resume: true })).rejects.toThrow("the files differ");
});

test("the program of a Python environment is no file of its engine", () => {
  const repo = new Repo({ ".venv/pyvenv.cfg": "", ".venv/bin/python": "", "e.py": "" });
  expect(codeNamedBy(".venv/bin/python e.py", repo.dir)).toEqual([repo.at("e.py")]);
});

test.each([
  [
    "Java",
    (cause) =>
      `Exception in thread "main" java.lang.RuntimeException: failed\n\tat Main.step(Main.java:3)\nCaused by: java.lang.${cause}`,
  ],
  [
    "Python",
    (cause) =>
      `${cause}: x\n\nDuring handling of the above exception, another exception occurred:\n\nRuntimeError: failed`,
  ],
  ["Rust", (cause) => `Error: failed\n\nCaused by:\n    no ${cause}`],
])("a crash in %s that has another cause is another crash", (_, stderrOf) => {
  const [first, second] = ["FirstError", "SecondError"].map((cause) =>
    crashText({ fault: "crash", message: "", stderr: stderrOf(cause) }),
  );
  expect(first).not.toBe(second);
});

test("--since names a file outside the repository that a function engine imports", async () => {
  const file = `../${basename(new Repo({ "f.mjs": "export default (n) => n;" }).dir)}/f.mjs`;
  const repo = new Repo({
    "game.mjs": `import b from "${file}"; export default { generate: (seed) => seed, engines: { a: (n) => n, b } };`,
  });
  expect((await runOf(repo.at("game.mjs"), { seeds: 2, since: "HEAD" })).plan.since.outside).toEqual([file]);
});

test("a crash whose message names another value has changed", async () => {
  const throwing = (key: string) => ({
    "e.mjs": `process.stdin.on("data", () => { throw new Error("no key '${key}'"); });`,
  });
  const repo = new Repo({ ...gameOn("node e.mjs"), ...throwing("x") });
  const age = async () => (await runOf(repo.at("game.mjs"), { seeds: 1, since: "HEAD" })).findings[0].age;
  repo.write({ "e.mjs": `\n${throwing("x")["e.mjs"]}` });
  expect(await age()).toBe("old");
  repo.write(throwing("y"));
  expect(await age()).toBe("changed");
});

test("a crash is old at the baseline only if the steps before it gave the same frames", { tags: "slow" }, async () => {
  const engine = (step: string) => ({
    "game.mjs": `export default { generate: () => ({ setup: 0, script: [1, 2] }),
      engines: { a: (n) => n, b: (n) => (n === 2 ? process.exit(3) : ${step}) } };`,
  });
  const repo = new Repo(engine("n"));
  const { out: baseline } = await runOf(repo.at("game.mjs"), { seeds: 1 });
  repo.commit(engine("n + 1"));
  const { findings } = await runOf(repo.at("game.mjs"), { seeds: 1, baseline });
  expect(findings.find(({ seed }) => seed === 1)).toMatchObject({ age: "changed", atBaseline: "new" });
});

test("a broken relation has changed if any of its related cases gives another answer", { tags: "slow" }, async () => {
  const game = (at10: number) => ({
    "game.mjs": `const f = (n) => (n === 10 ? ${at10} : n);
      const check = async ({ case: c }, rerun) => {
        for (const setup of [10, 20]) await rerun({ ...c, setup });
        return { index: 0, message: "broken" };
      };
      export default { generate: (seed) => seed, engines: { a: f, b: (n) => f(n) }, relations: [{ name: "r", check }] };`,
  });
  const repo = new Repo(game(10));
  const age = async () => (await runOf(repo.at("game.mjs"), { seeds: 1, relations: 1, since: "HEAD" })).findings[0].age;
  expect(await age()).toBe("old");
  repo.write(game(11));
  expect(await age()).toBe("changed");
});

test("a match for one step does not hide an invariant that a later step breaks", { tags: "slow" }, async () => {
  const game = {
    generate: () => ({ setup: 0, script: ["heal", "hit"] }),
    engines: { a: (step) => step, b: (step) => (step === "heal" ? "more" : step) },
    invariants: [
      {
        name: "no hit",
        check: ({ frames }) =>
          frames.at(-1).includes("hit") ? { index: frames.length - 1, message: "hit" } : undefined,
      },
    ],
  };
  const known = fileWith([{ reason: "heals", match: { command: "heal" } }]);
  expect(await runOf(game, { seeds: 1, known })).toMatchObject({
    exitCode: 1,
    findings: [{ verdict: "broken invariant" }],
  });
});

const positive = {
  name: "positive",
  check: ({ frames }) => (frames.at(-1).includes(": -") ? { index: frames.length - 1, message: "below 0" } : undefined),
};

test.each([
  ["in the second engine's matched line", { lines: "fee" }, { fee: 1, sum: 1 }, { fee: -1, sum: 1 }],
  ["in both engines at the matched step", { command: "go", lines: "fee" }, { fee: 1, sum: -1 }, { fee: 2, sum: -1 }],
])("a match does not hide an invariant that breaks %s", async (_, match, a, b) => {
  const game = { generate: () => ({ script: ["go"] }), engines: { a: () => a, b: () => b }, invariants: [positive] };
  const { findings } = await runOf(game, { seeds: 1, known: fileWith([{ reason: "fees", match }]) });
  expect(findings).toMatchObject([{ verdict: "broken invariant", known: undefined }]);
});

test("a difference that has just outgrown the tolerance is new", async () => {
  const game = (b: number) => ({
    "game.mjs": `export default { generate: (seed) => seed, tolerance: { absolute: 1 }, engines: { a: () => 0, b: () => ${b} } };`,
  });
  const repo = new Repo(game(0.9));
  repo.write(game(1.1));
  expect((await runOf(repo.at("game.mjs"), { seeds: 1, since: "HEAD" })).findings).toMatchObject([{ age: "new" }]);
});

test("an old broken invariant does not hide a relation that a later commit breaks", async () => {
  const game = (at10: number) => ({
    "game.mjs": `const f = (n) => (n === 10 ? ${at10} : n);
      const check = async (_, rerun) =>
        (await rerun({ setup: 10, script: [] }))[0] === "result: 10" ? undefined : { index: 0, message: "broken" };
      export default { generate: (seed) => seed, engines: { a: f, b: (n) => f(n) }, relations: [{ name: "r", check }],
        invariants: [{ name: "never", check: () => ({ index: 0, message: "broken" }) }] };`,
  });
  const repo = new Repo(game(10));
  repo.write(game(11));
  expect((await runOf(repo.at("game.mjs"), { seeds: 1, relations: 1, since: "HEAD" })).exitCode).toBe(1);
});

test("--resume sees a change to a .env in git", async () => {
  const game = "export default { generate: (seed) => seed, engines: { a: (n) => n, b: (n) => n } };";
  const repo = new Repo({ "game.mjs": game, ".env": "FAST=0" });
  const { out } = await runOf(repo.at("game.mjs"), { seeds: 1 });
  repo.commit({ ".env": "FAST=1" });
  await expect(runOf(repo.at("game.mjs"), { seeds: 1, out, resume: true })).rejects.toThrow("the files differ");
});

test("a build that writes its folder into the engine can be resumed", async () => {
  const game = `export default { generate: (seed) => ({ args: [seed] }), engines: { a: { program: "sh out.sh" }, b: { program: "sh out.sh" } } };`;
  const repo = new Repo({ "game.mjs": game });
  const options = { seeds: 2, build: `echo "echo \\$1 # $PWD" > out.sh` };
  const { out } = await runOf(repo.at("game.mjs"), options);
  expect((await runOf(repo.at("game.mjs"), { ...options, out, resume: true })).exitCode).toBe(0);
  repo.write({ "more.sh": "echo more" });
  await expect(runOf(repo.at("game.mjs"), { ...options, out, resume: true })).rejects.toThrow("the files differ");
});
