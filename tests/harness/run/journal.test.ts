import fs, { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Journal } from "../../../harness/run/journal.js";
import { resultOf } from "../../../harness/run/result.js";
import { merge } from "../../../spellgrid/index.js";
import { caseFile, fileWith, folder, readJson, seedsIn } from "../../support/cli.js";
import { calculatorGame, pinned, runOf, sumsGame } from "../../support/games.js";

const game = sumsGame(["wrong-sum", "wrong-last"]);
const NIGHT = { seeds: 30, keepGoing: true };
const shardsOf = (count: number, options = {}, played = game) =>
  Promise.all(
    Array.from(
      { length: count },
      async (_, i) => (await runOf(played, { ...NIGHT, ...options, shard: `${i + 1}/${count}` })).out,
    ),
  );
const gist = ({ compared, findings, groups, exitCode }) => ({
  compared,
  exitCode,
  findings: findings.map((finding) => [finding.seed, finding.cause, finding.known, readJson(finding.case)]),
  groups: groups.map(({ id, members, count }) => [id, members, count]),
});

test("the result of a run and of a merge is what their journals fold to", async () => {
  const baseline = (await runOf(sumsGame(["wrong-sum"]), { seeds: 8 })).out;
  const known = await pinned(fileWith([{ reason: "filed", witness: caseFile(["add 17"]) }]), game);
  const merged = folder();
  await merge({ game, shards: await shardsOf(2, { known }), baseline, out: merged });
  for (const out of [(await runOf(game, { ...NIGHT, baseline, known, canary: true })).out, merged]) {
    const journal = await Journal.open(out);
    const written = readJson(out, "result.json");
    expect(JSON.parse(JSON.stringify(resultOf(journal.record, journal)))).toEqual(written);
    expect(written.groups.map((group) => [group.baseline, group.known])).toEqual([
      ["old", undefined],
      ["new", "filed"],
    ]);
  }
});

test("shards, jobs and a stop with --resume all give the findings of one plain run", async () => {
  const played = calculatorGame(["wrong-mul", "wrong-sub"]);
  const whole = gist(await runOf(played, NIGHT));
  expect(whole.groups).toHaveLength(2);
  const small = fc.integer({ min: 1, max: 3 });
  const property = fc.asyncProperty(small, small, fc.integer({ min: 1, max: 12 }), async (count, jobs, events) => {
    const shards = [];
    for (let index = 1; index <= count; index++) {
      const [stop, options] = [new AbortController(), { ...NIGHT, jobs, shard: `${index}/${count}`, out: folder() }];
      let left = events;
      await runOf(played, { ...options, signal: stop.signal, onProgress: () => --left === 0 && stop.abort() });
      shards.push((await runOf(played, { ...options, resume: true })).out);
    }
    expect(gist(await merge({ game: played, shards, out: folder() }))).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test("a run is not resumed with other options", async () => {
  const { out } = await runOf(game, { seeds: 5 });
  await expect(runOf(game, { seeds: 6, resume: true, out })).rejects.toThrow("another run: seeds");
});

describe("a merge is refused", () => {
  const merging = (shards: string[], out = folder()) => merge({ game, shards, out });

  test("if a shard is missing, repeated or of another run", async () => {
    const [[one, two, three], [, , other]] = [await shardsOf(3), await shardsOf(3, { size: "tiny" })];
    await expect(merging([one, three])).rejects.toThrow("missing: shard 2/3");
    await expect(merging([one, two, two, three])).rejects.toThrow("2/3 is repeated");
    await expect(merging([one, two, other])).rejects.toThrow("not shards of one run: size");
  });

  test("if a shard's findings were emptied", async () => {
    const shards = await shardsOf(2, { seeds: 8 });
    writeFileSync(join(shards[0], "findings.jsonl"), "");
    await expect(merging(shards)).rejects.toThrow("holds 0 of the run's 1 findings");
  });

  test("if a finding's answers are damaged", async () => {
    const shards = await shardsOf(2, { seeds: 8 });
    writeFileSync(join(shards[0], "7/answers.json"), "{}");
    await expect(merging(shards)).rejects.toThrow("answers.json: lacks the case or an engine's answer");
  });

  test("into a link to a shard", async () => {
    const [shards, link] = [await shardsOf(2), join(folder(), "link")];
    symlinkSync(shards[0], link);
    await expect(merging(shards, link)).rejects.toThrow("is one of the shards");
    expect(readFileSync(join(shards[0], "findings.jsonl"), "utf8")).toContain('"seed":7');
  });
});

test("whichever write fails, a run is not green, and loses no finding", { tags: "slow" }, async () => {
  const options = { seeds: "6..7", keepGoing: true };
  let call = 1;
  for (; ; call++) {
    const out = folder();
    let calls = 0;
    for (const name of ["writeFileSync", "appendFileSync"] as const) {
      const real = fs[name];
      vi.spyOn(fs, name).mockImplementation((...args) => {
        if (++calls === call) throw Object.assign(new Error("no space left"), { code: "ENOSPC", syscall: "write" });
        return real(...args);
      });
    }
    syncBuiltinESMExports();
    const ended = await runOf(game, { ...options, out }).catch((error) => error);
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    if (calls < call) break;
    if (ended instanceof Error)
      expect([ended.code, existsSync(join(out, "result.json"))], `call ${call}`).toEqual(["write", false]);
    else expect([ended.exitCode, seedsIn(ended)], `call ${call}`).toEqual([1, [7]]);
    if (existsSync(join(out, "run.json")))
      expect(seedsIn(await runOf(game, { ...options, out, resume: true })), `call ${call}`).toEqual([7]);
  }
  expect(call).toBeGreaterThan(15);
});
