import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { merge, run } from "../../../spellgrid/index.js";
import { DIFFRIG, diffrig, fileWith, folder, moduleWith, PATIENTLY, readJson } from "../../support/cli.js";

const SOUND = "(s) => { if (s === 'cabbage') return 1; if (s === 'baggage') return 2; return 0; }";
const gameWith = (b = SOUND, generate = "random.string(0, 9, 'abcdefg')", a = SOUND) =>
  moduleWith(
    `export default { name: "words", generate: (_, { random }) => ${generate}, engines: { a: ${a}, b: ${b} } };`,
  );
const setupsIn = (corpus: string) =>
  readdirSync(corpus).flatMap((file) => (file.endsWith(".json") ? [readJson(corpus, file).setup] : []));

async function grown() {
  const corpus = join(folder(), "corpus");
  await run({ game: gameWith(), corpus, seeds: 100, out: false });
  return corpus;
}

test("a corpus keeps what reached something new, stays small, and finds a later bug with no seed", async () => {
  const corpus = await grown();
  expect(setupsIn(corpus)).toEqual(expect.arrayContaining(["cabbage", "baggage"]));
  const again = await run({ game: gameWith(), corpus, seeds: "101..300", out: false });
  expect([again.exitCode, again.corpus.size]).toEqual([0, setupsIn(corpus).length]);
  expect(again.corpus.size).toBeLessThan(6);

  const flags = ["--corpus", corpus, "--seeds", "0", "--out", folder()];
  const green = await diffrig("run", "--game", gameWith(), ...flags);
  expect([green.exitCode, green.stdout]).toEqual([0, expect.stringMatching(/\d corpus cases agreed/)]);
  const red = await diffrig("run", "--game", gameWith(SOUND.replace("2", "3")), ...flags);
  expect([red.exitCode, red.stdout]).toEqual([1, expect.stringMatching(/corpus-\w+ diverges/)]);
});

test("no seed and an empty corpus prove nothing", async () => {
  const result = await run({ game: gameWith(), corpus: folder(), seeds: 0, out: false });
  expect([result.exitCode, result.trouble]).toEqual([2, "no case was compared, as the corpus is empty"]);
  await expect(run({ game: gameWith(), seeds: 0, out: false })).rejects.toThrow("seeds");
});

test("it outlives a change to the generator, and never loses a failing case or a user's own", {
  tags: "slow",
}, async () => {
  const corpus = await grown();
  fileWith({ setup: "mine" }, "mine.json", corpus);
  const game = gameWith(SOUND.replace("2", "3"), "random.pick(['x', 'y']).repeat(random.int(1, 4))");
  const { findings } = await run({ game, corpus, seeds: 50, keepGoing: true, out: false });
  expect(findings).toHaveLength(1);
  expect(setupsIn(corpus)).toEqual(expect.arrayContaining(["cabbage", "baggage", "mine"]));
});

test("engines that show nothing do not empty it", { tags: "slow" }, async () => {
  const [corpus, broken] = [await grown(), "() => { throw new Error('no'); }"];
  expect((await run({ game: gameWith(broken, undefined, broken), corpus, seeds: 20, out: false })).exitCode).toBe(2);
  expect(setupsIn(corpus)).toEqual(expect.arrayContaining(["cabbage", "baggage"]));
});

test("merge joins what the shards kept", async () => {
  const engine = "(n) => { if (n % 2) return 'odd'; return 'even'; }";
  const [game, shards, corpus] = [gameWith(engine, "_", engine), [folder(), folder()], folder()];
  for (const [i, out] of shards.entries()) await run({ game, corpus: folder(), seeds: 2, shard: `${i + 1}/2`, out });
  await merge({ game, shards, corpus, out: folder() });
  expect(setupsIn(corpus).sort()).toEqual([1, 2]);
});

test("it survives kill -9", async () => {
  const [game, corpus] = [gameWith(), join(folder(), "corpus")];
  const args = [DIFFRIG, "run", "--game", game, "--corpus", corpus, "--time", "5m", "--out", folder()];
  const running = execa(process.execPath, args, { reject: false });
  await vi.waitUntil(() => existsSync(corpus) && setupsIn(corpus).includes("cabbage"), PATIENTLY);
  running.kill("SIGKILL");
  await once(running, "exit");
  expect((await run({ game: gameWith(SOUND.replace("1", "3")), corpus, seeds: 0, out: false })).exitCode).toBe(1);
});

test("a corpus of another game, a damaged file and a shared folder are refused", async () => {
  const [game, corpus] = [gameWith(), folder()];
  await expect(run({ game, corpus, out: join(corpus, "out") })).rejects.toThrow("needs a folder of its own");
  fileWith({ setup: 1, origin: { game: "other" } }, "a.json", corpus);
  await expect(run({ game, corpus, out: false })).rejects.toThrow('a.json: origin.game: is "other"');
  fileWith("{", "a.json", corpus);
  await expect(run({ game, corpus, out: false })).rejects.toThrow("a.json: not valid JSON");
});

test("SpellGrid's corpus goes by its engines' branches", { tags: "slow" }, async () => {
  const options = { corpus: folder(), only: ["heal", "damage"], size: "tiny", out: false };
  const { search, corpus } = await run({ ...options, seeds: 40 });
  expect([corpus.size < 40, ...search.engines.map(({ reached }) => reached > 100)]).toEqual([true, true, true]);
  expect((await run({ ...options, seeds: 0, plant: ["heal-logs-full-amount"], shrinkTime: 0 })).exitCode).toBe(1);
});

test("a case that breaks a relation stays", { tags: "slow" }, async () => {
  const corpus = await grown();
  const relation =
    "{ name: 'no cabbage', check: async (t) => t.case.setup === 'cabbage' ? { index: 0, message: 'no' } : undefined }";
  const game = moduleWith(
    `export default { name: "words", generate: () => "x", engines: { a: () => 0, b: () => 0 }, relations: [${relation}] };`,
  );
  expect((await run({ game, corpus, seeds: 5, keepGoing: true, out: false })).exitCode).toBe(1);
  expect(setupsIn(corpus)).toContain("cabbage");
});

test("a run that stopped at a finding resumes as the whole run goes, though it has added to the corpus", {
  tags: "slow",
}, async () => {
  const options = {
    game: gameWith("(s) => Number(s.startsWith('cabbag'))"),
    seeds: 100,
    shrinkTime: 0,
    suspects: false,
  };
  const whole = await run({ ...options, corpus: folder(), keepGoing: true, out: false });
  const own = { ...options, corpus: folder(), out: folder() };
  expect((await run(own)).stop).toBe("finding");
  const resumed = await run({ ...own, resume: true, keepGoing: true });
  expect(resumed.findings.map(({ name }) => name)).toEqual(whole.findings.map(({ name }) => name));
});
