import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../../../harness/engines/engine.js";
import { Thread } from "../../../harness/run/thread.js";
import { bisect, replay, shrink } from "../../../spellgrid/index.js";
import { adder, fileWith, folder, lifeline, PATIENTLY, readJson, seedsIn, sumsWith } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";

/** Its engines never wait, and its shrink pass never runs out of candidates. */
function endless(onCandidate = () => {}) {
  function* pass({ case: whole }) {
    for (let n = 0; ; n++, onCandidate()) yield { ...whole, script: [`add ${100 + n}`] };
  }
  return sumsGame(["wrong-sum"], { shrinkPasses: [pass] });
}

describe("with a game object", () => {
  test("shrinkTime ends a shrink", async () => {
    expect((await runOf(endless(), { shrinkTime: 50 })).findings).toMatchObject([{ seed: 7, shrunk: "partly" }]);
  });

  test("counted work ends a shrink by default", { tags: "slow" }, async () => {
    expect((await runOf(endless(), { seeds: [7] })).findings).toMatchObject([{ shrunk: "partly" }]);
  });

  test("a signal from a timer ends a shrink, and the engines are not called after it", async () => {
    const stop = new AbortController();
    let candidates = 0;
    const game = endless(() => candidates++ === 0 && setTimeout(() => stop.abort()));
    const result = await runOf(game, { shrinkTime: "1h", signal: stop.signal });
    expect(result).toMatchObject({ stop: "interrupted", exitCode: 1, findings: [{ seed: 7, settled: false }] });
    const atTheEnd = candidates;
    await runOf(sumsGame(), { seeds: 100 });
    expect(candidates).toBe(atTheEnd);
    await expect(
      shrink({ game, case: 7, out: false, signal: AbortSignal.timeout(20), shrinkTime: "1h" }),
    ).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("a signal ends the wait for a relation that never answers", async () => {
    const stop = new AbortController();
    const game = sumsGame([], { relations: [{ name: "stuck", check: () => new Promise(() => stop.abort()) }] });
    expect(await runOf(game, { relations: 1, signal: stop.signal })).toMatchObject({
      stop: "interrupted",
      exitCode: 2,
    });
    await expect(replay({ game, case: 1, signal: AbortSignal.abort("early") })).rejects.toBe("early");
  });

  test("a run tells of its progress, and is not green once it is aborted", async () => {
    const stop = new AbortController();
    const onProgress = ({ type }) => type === "compared" && stop.abort();
    expect(await runOf(sumsGame(), { time: "10m", signal: stop.signal, onProgress })).toMatchObject({
      stop: "interrupted",
      exitCode: 2,
    });
  });

  test("time ends a run, and nightly takes the date's seeds", async () => {
    const { stop, exitCode, plan } = await runOf(sumsGame(), { time: 50, nightly: "2031-02-03" });
    expect([stop, exitCode, plan.seeds.first]).toEqual(["time", 0, 203102030000001]);
  });

  test("a run whose time is up during the canary is not green", async () => {
    const game = sumsGame([], { engines: { a: () => new Promise(() => {}), b: () => 0 } });
    expect(await runOf(game, { time: 1, canary: true })).toMatchObject({
      exitCode: 2,
      trouble: expect.stringContaining("during the canary"),
    });
  });
});

test("a signal kills a build and all that it started, and leaves an earlier run's journal alone", async () => {
  const repo = folder();
  fileWith("", "file", repo);
  await execa(
    "sh",
    ["-c", "git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm One"],
    { cwd: repo },
  );
  const { out } = await runOf(sumsGame(), { seeds: 3 });
  const calls = {
    run: (options) => runOf(sumsGame(), { ...options, out }),
    bisect: (options) => bisect({ ...options, game: sumsGame(), case: 1, good: "HEAD" }).catch((reason) => reason),
  };
  const ended = {};
  for (const [name, call] of Object.entries(calls)) {
    const [line, stop] = [await lifeline(), new AbortController()];
    const calling = call({ b: adder(), repo, build: `(sleep 600 > ${line.path}) & wait`, signal: stop.signal });
    await line.held;
    stop.abort("enough");
    ended[name] = await calling;
    await line.released;
  }
  expect(ended).toMatchObject({ run: { stop: "interrupted", exitCode: 2 }, bisect: "enough" });
  expect([readJson(out, "run.json").compared, readJson(out, "result.json").exitCode]).toEqual([3, 2]);
});

describe("a job that dies on seed 12", () => {
  const [, game] = sumsWith("generate: (seed) => (seed === 12 ? process.exit(3) : game.generate(seed))");
  const options = { a: adder(), b: adder("wrong-sum"), seeds: 60, shrinkTime: 0 };

  test.each([1, 3])("keeps the finding of seed 7, with %i jobs", async (jobs) => {
    const result = await runOf(game, { ...options, jobs, keepGoing: true });
    expect(result).toMatchObject({ stop: "failed", compared: 11, exitCode: 1, findings: [{ seed: 7, settled: true }] });
    expect(result.trouble).toBe("the game's generate ended its thread with exit code 3 (seed 12)");
  });

  test("is no trouble to a run that stops at seed 7", async () => {
    expect(await runOf(game, options)).toMatchObject({ stop: "finding", trouble: undefined, findings: [{ seed: 7 }] });
  });
});

test("a function of the game that throws is named with its seed, and what was found is kept", async () => {
  const normalize = (frame: string) => {
    if (frame.includes("last: -1")) throw new Error("oops");
    return frame;
  };
  const result = await runOf(sumsGame(["wrong-sum", "wrong-last"], { normalize }), { seeds: 10, keepGoing: true });
  expect([result.stop, result.trouble, seedsIn(result)]).toEqual([
    "failed",
    "the game's normalize threw: oops (seed 9)",
    [7],
  ]);
});

test("a function of the game that never returns is named with its seed", async () => {
  const spinning = join(folder(), "spinning");
  const file = fileWith(
    `import { writeFileSync } from "node:fs";
     export default { generate() { writeFileSync(${JSON.stringify(spinning)}, ""); for (;;); } };`,
    "game.mjs",
  );
  const setup = { engines: [], limits: DEFAULT_LIMITS, options: {} };
  const thread = new Thread({ file }).setUp(setup, () => (existsSync(spinning) ? 0 : Number.POSITIVE_INFINITY));
  await expect(thread.ask("vet", [{ seed: 5, options: {} }], {})).rejects.toThrow(
    /generate did not return.*\(seed 5\)/,
  );
  await vi.waitFor(() => expect(thread.hasDied).toBe(true), PATIENTLY);
});
