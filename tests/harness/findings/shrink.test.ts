// The shrinker with a function in place of the engines.

import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { make } from "../../../harness/core/make.js";
import { Attempts, SHRINK_WORK, WorkSpent } from "../../../harness/findings/attempts.js";
import { reduce } from "../../../harness/findings/reduce.js";
import { failureOf } from "../../support/games.js";

const LINES = { name: "lines", version: 1, shrinkPasses: [], generate: () => ({ setup: {}, script: [] }) };

/** `fails` gives a case's symptom, or its whole failure, or nothing. */
async function shrunk(start, fails, options = {}) {
  const { game = LINES, width = 1, mostWork = SHRINK_WORK, signal = new AbortController().signal } = options;
  setMaxListeners(0, signal);
  const failuresOf = async (tried) => {
    const how = await fails(tried);
    return how ? [{ ...failureOf([], how), ...(typeof how === "object" && how), case: tried }] : [];
  };
  const probe = async (tried) => ({ failures: await failuresOf(tried), work: JSON.stringify(tried.setup).length });
  const attempts = new Attempts({ probe, width, mostWork, signal });
  const bests = await failuresOf(start);
  const ended = await reduce(game, bests[0], attempts, {}, (smaller) => bests.push(smaller)).catch((error) => error);
  return { ...bests.at(-1).case, index: bests.at(-1).index, ended, charged: attempts.charged };
}

const linesCase = (script: string[]) => ({ setup: {}, script });
const holding = (needed: string[]) => (tried) => needed.every((line) => tried.script.includes(line)) && "x";
const scripts = fc
  .uniqueArray(fc.nat(99).map(String), { minLength: 1, maxLength: 30 })
  .chain((script) => fc.tuple(fc.constant(script), fc.subarray(script)));
const widths = fc.integer({ min: 1, max: 8 });

test("it leaves just the lines that matter, whatever its width", async () => {
  const property = fc.asyncProperty(scripts, widths, async ([whole, needed], width) => {
    expect((await shrunk(linesCase(whole), holding(needed), { width })).script).toEqual(needed);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("it does not slip to a smaller case that fails another way", async () => {
  const fails = ({ script }) => (script.includes("b") ? "x" : "y");
  expect((await shrunk(linesCase([..."abc"]), fails)).script).toEqual(["b"]);
});

test("where its work runs out depends neither on its width nor on the order in which answers come", async () => {
  let cutShort = 0;
  const bounds = fc.integer({ min: 60_000, max: 600_000 });
  const property = fc.asyncProperty(scripts, widths, bounds, async ([whole, needed], width, mostWork) => {
    const fails = holding(needed);
    const late = (tried) => (tried.script.length % 3 === 0 ? sleep(1, fails(tried)) : fails(tried));
    const steady = await shrunk(linesCase(whole), fails, { mostWork });
    expect(await shrunk(linesCase(whole), late, { mostWork, width })).toEqual(steady);
    cutShort += Number(steady.ended instanceof WorkSpent || !steady.ended.finished);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
  expect(cutShort).toBeGreaterThan(10);
});

test("a signal ends it while a candidate is under way, and the best case so far stands", async () => {
  const stop = new AbortController();
  const fails = ({ script }) => {
    if (script.length !== 3) return script.length >= 4 && "x";
    return new Promise(() => stop.abort("enough"));
  };
  const { ended, script } = await shrunk(linesCase([..."abcdefgh"]), fails, { signal: stop.signal });
  expect([ended, script.length]).toEqual(["enough", 4]);
});

test("a hang late in a long script is found by halving, and shrunk to its command", async () => {
  const script = Array.from({ length: 500 }, (_, i) => (i === 364 ? "add 13" : "add 1"));
  const hang = { verdict: "hang", symptom: "", answers: [{ frames: [] }, { fault: "hang", message: "", stderr: "" }] };
  let hangs = 0;
  const fails = (tried) => tried.script.includes("add 13") && ++hangs && hang;
  expect(await shrunk(linesCase(script), fails)).toMatchObject({ index: 1, script: ["add 13"] });
  expect(hangs).toBeLessThan(15);
});

const listGame = (length: number) => ({
  name: "list",
  version: 1,
  generate: (_, { random }) => ({ setup: random.several(length, length, () => random.int(0, 99)), script: [] }),
});
const has77 = ({ setup }) => setup.includes(77) && "x";

test("a list of 3,000 draws that must keep its length is left with the one draw that matters", {
  tags: "slow",
}, async () => {
  const game = listGame(3000);
  const { setup, ended } = await shrunk(await make(game, { seed: 1, options: {} }), has77, { game });
  expect([setup.length, setup.filter(Boolean), ended.finished]).toEqual([3000, [77], true]);
});

test("a list of 100,000 values in a file shrinks to the one that matters", async () => {
  const start = { setup: Array.from({ length: 100_000 }, (_, i) => (i === 61_234 ? 77 : i % 50)), script: [] };
  expect((await shrunk(start, has77, { game: listGame(0) })).setup).toEqual([77]);
});

test("a stored case is made again with the options that it records, and stays a case of the generator", async () => {
  const generate = (_, { random, mechanics }) => ({
    setup: 2 * random.int(30, 500) + Number(mechanics.includes("odd")),
    script: [],
  });
  const game = { name: "even", version: 1, mechanics: [{ name: "odd" }, { name: "even" }], generate };
  const start = await make(game, { seed: 1, options: { without: ["odd"] } });
  expect((await shrunk(start, ({ setup }) => setup > 62 && "x", { game })).setup).toBe(64);
});

test("a pass that never runs out gives way to the next, having made few candidates", async () => {
  let made = 0;
  function* endless({ case: whole }) {
    for (;;) yield { ...whole, script: [String(made++)] };
  }
  const options = { game: { ...LINES, shrinkPasses: [endless] }, mostWork: 1_000_000 };
  const { ended, script } = await shrunk(linesCase([..."abc"]), holding(["a", "b"]), options);
  expect([script, ended.finished, made < 100]).toEqual([["a", "b"], false, true]);
});
