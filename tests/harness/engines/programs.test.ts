import { chmodSync, existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { wordsOf } from "../../../harness/core/program.js";
import { replay } from "../../../spellgrid/index.js";
import { DIFFRIG, diffrig, fileWith, folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";
import { Repo } from "../../support/repo.js";

const gameOf = (a, b, generate = (seed) => ({ stdin: `${seed}\n` })) => ({
  generate,
  engines: { a: { program: a }, b: { program: b } },
});
const script = (text: string) => `sh ${fileWith(text, "program.sh")}`;
const frameOf = async (program, setup) =>
  (await replay({ game: gameOf(program, program), case: { setup } })).answers[0].frames[0];
const numbers = (_, { random }) => ({ stdin: random.several(0, 5, () => `${random.int(0, 30)}\n`).join("") });

test.each([
  [`sort  -t ' ' -k"2 3"\n`, ["sort", "-t", " ", "-k2 3"]],
  [String.raw`a\ b '$x|' "\"\n" ''`, ["a b", "$x|", '"\\n', ""]],
])("the words of %j are those that a shell gives", (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

test.each(["a | b", "a; b", "a > f", "a $HOME", 'a "$HOME"', "a *.txt", "a # b", "a 'b", "a\nb", " "])(
  "%j is refused",
  (text) => {
    expect(() => wordsOf(text)).toThrow("Give a command and its arguments");
  },
);

test("arguments reach the program as they are", async () => {
  const file = join(folder(), "made");
  const args = [`$(touch ${file})`, `; touch ${file}`, "*", "", "'", 5];
  const lines = args.map((one, i) => `result.stdout[${i}]: "${one}\\n"`);
  expect(await frameOf("printf '%s\\n'", { args })).toBe(["result.exitCode: 0", ...lines].join("\n"));
  expect(existsSync(file)).toBe(false);
});

test("no byte of the output is lost, and a variable in front is set", async () => {
  expect(await frameOf("cat", { stdin: Uint8Array.of(255, 10, 97) })).toContain(
    '[0].bytes: "ff 0a"\nresult.stdout[1]: "a"',
  );
  expect(await frameOf("OWN='a b' printenv OWN", {})).toContain('"a b\\n"');
});

test("a program can open its streams by their paths", async () => {
  const program = script("set -e; echo note > /dev/stderr; cat /dev/stdin > /dev/stdout");
  expect(await frameOf(program, { stdin: "a" })).toBe('result.exitCode: 0\nresult.stdout[0]: "a"');
});

test("what a program's child writes after its end is output too", async () => {
  expect(await frameOf(script("(sleep 0.1; echo late) &"), {})).toContain('"late\\n"');
});

test("a difference in the output is shrunk", async () => {
  const { groups } = await runOf(gameOf("sort -n", "sort", numbers), { seeds: 50 });
  expect(groups[0].exhibit.case.setup).toEqual({ stdin: "2\n10\n" });
});

test.each([
  ["another exit code", "cat; exit 3", "diverge"],
  ["a signal", "kill -SEGV $$", "crash"],
  ["a loop", "sleep 99", "hang"],
])("%s is a finding", async (_, text, verdict) => {
  const { findings } = await runOf(gameOf("cat", script(text)), {
    seeds: 1,
    timeout: verdict === "hang" ? "1s" : "2m",
    shrinkTime: 0,
  });
  expect(findings).toMatchObject([{ verdict }]);
});

test("what a program writes to standard error is not compared, and a flag gives another program", async () => {
  expect((await runOf(gameOf("cat", "false"), { seeds: 2, b: script("cat; echo noise >&2") })).exitCode).toBe(0);
});

test("a case that no program can be given is discarded", async () => {
  const game = gameOf("echo", "echo", (seed) => ({ args: [["\0", "x".repeat(3e6)][seed - 1] ?? "a"] }));
  expect(await runOf(game, { seeds: 3 })).toMatchObject({ exitCode: 0, discarded: 2 });
});

test("programs that only ever fail have compared nothing, unless the exit code is their answer", async () => {
  expect((await runOf(gameOf("sort --no", "sort --no"), { seeds: 3 })).trouble).toContain("ended with an error code");
  const usage = script("echo usage; exit 2");
  expect((await runOf(gameOf(usage, usage), { seeds: 3 })).trouble).toContain("printed the same");
  expect((await runOf(gameOf("grep -q 2", "grep -q 2"), { seeds: 3 })).exitCode).toBe(0);
});

test.each([
  ['this one has "input", which no program would get', gameOf("cat", "cat", () => ({ input: "a" }))],
  ['"args" is no list of strings', gameOf("cat", "cat", () => ({ args: "-n" }))],
  ['cannot start "no-such-program"', gameOf("cat", "no-such-program")],
])("the mistake is named: %s", async (message, game) => {
  expect(await runOf(game, { seeds: 1 }).then(({ trouble }) => trouble, String)).toContain(message);
});

test("a program's past is that of its commit", async () => {
  const game = `export default { generate: (seed) => ({ args: [seed] }), engines: { a: { program: "echo" }, b: { program: "sh b.sh" } } };`;
  const repo = new Repo({ "game.mjs": game, "b.sh": "echo $1" });
  repo.commit({ "b.sh": "echo $1$1" });
  const ages = ["HEAD~1", "HEAD"].map(
    async (since) => (await runOf(repo.at("game.mjs"), { seeds: 1, since })).findings[0].age,
  );
  expect(await Promise.all(ages)).toEqual(["new", "old"]);
});

test.each([
  ["a link on PATH", "own-tool", "[seed]"],
  ["a link that another program starts", "env own-tool", "[seed]"],
  ["a path in the case", "sh", "[import.meta.dirname + '/b.sh']"],
])("%s leads to the commit's file", { tags: "slow" }, async (_, engine, args) => {
  const game = `export default { generate: (seed) => ({ args: ${args} }), engines: { a: { program: "sh -c 'echo 1'" }, b: { program: "${engine}" } } };`;
  const repo = new Repo({ "game.mjs": game, "b.sh": "#!/bin/sh\necho 1" });
  chmodSync(repo.at("b.sh"), 0o755);
  repo.commit();
  repo.write({ "b.sh": "#!/bin/sh\necho 2" });
  const bin = folder();
  symlinkSync(repo.at("b.sh"), join(bin, "own-tool"));
  const flags = ["run", "--game", "game.mjs", "--seeds", "1", "--since", "HEAD", "--json", "--out", folder()];
  const options = { cwd: repo.dir, env: { PATH: `${bin}:${process.env.PATH}` }, reject: false };
  expect(JSON.parse((await execa("node", [DIFFRIG, ...flags], options)).stdout).findings).toMatchObject([
    { age: "new" },
  ]);
});

test("--resume compares the seeds again once the game has been edited", async () => {
  const game = (more: string) => `export default { generate: (seed) => ({ args: [seed] }), ${more}
    engines: { a: { program: "echo a" }, b: { program: "echo b" } } };`;
  const file = fileWith(game(`normalize: (frame) => frame.replace(/"[ab]/, ""),`), "game.mjs");
  const flags = ["run", "--game", file, "--seeds", "2", "--out", folder()];
  expect((await diffrig(...flags)).exitCode).toBe(0);
  writeFileSync(file, game(""));
  expect((await diffrig(...flags, "--resume")).exitCode).toBe(1);
});
