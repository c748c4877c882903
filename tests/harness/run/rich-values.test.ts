import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { literalOf } from "../../../harness/core/rich-values.js";
import { keepingUndefined, revivedCase, writtenCase } from "../../../harness/core/written.js";
import { replay, shrink } from "../../../spellgrid/index.js";
import { diffrig, fileWith, folder, moduleWith, ROOT, readJson } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const ALL = `[NaN,Infinity,-Infinity,-0,undefined,-12345678901234567890n,new Date("1970-01-01T00:00:00.001Z"),new Date("Invalid Date"),/a\\/b/gu,new Map([[NaN,new Set([1n])]]),new Float32Array([-0,NaN]),Buffer.from([255]),new Uint8Array([1]).buffer,[,1,,],{"a":undefined,["__proto__"]:{"/~":NaN},"b":1}]`;
const evaluated = (text: string) => Function(`return ${text}`)();
const throughJson = (given) => revivedCase(JSON.parse(JSON.stringify(writtenCase(keepingUndefined(given)))));
const echo = { generate: (seed) => seed, engines: { a: literalOf, b: literalOf } };

test("any value comes through JSON whole, and its text makes it again", () => {
  const flags = { withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true };
  const key = fc.oneof(fc.string(), fc.constantFrom("__proto__", "a/b", "~1", "0", "valueTypes"));
  const property = fc.property(fc.anything({ ...flags, key, maxDepth: 3 }), (setup) => {
    const { setup: again } = throughJson({ setup, script: [] });
    expect(again).toEqual(setup);
    expect(literalOf(again)).toBe(literalOf(setup));
    expect(evaluated(literalOf(setup))).toEqual(setup);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(literalOf(throughJson({ setup: evaluated(ALL), script: [] }).setup)).toBe(ALL);
});

describe("a case with every sort of value", () => {
  const game = moduleWith(`import { inspect, isDeepStrictEqual } from "node:util";
    const make = () => ${ALL};
    export const isWhole = (value) => inspect(value, { depth: 9 }) === inspect(make(), { depth: 9 });
    export default { generate: () => ({ setup: make() }), engines: { a: isWhole, b: () => false }, shrinkPasses: [] };`);

  test("reaches an engine's process, the files, a replay, the baseline and the reports", { tags: "slow" }, async () => {
    const out = folder();
    const { stdout, stderr } = await diffrig("run", "--game", game, "--seeds", "1", "--out", out);
    expect(stderr).toBe("");
    for (const text of [stdout, readFileSync(join(out, "summary.md"), "utf8")])
      expect(text).toContain(ALL.slice(0, 200));
    for (const file of ["case.json", "original.json"])
      expect((await replay({ game, case: join(out, "1", file) })).answers[0].frames).toEqual(["result: true"]);
    const { groups } = await runOf(game, { seeds: 1, baseline: out });
    expect([groups[0].baseline, literalOf(groups[0].exhibit.case.setup)]).toEqual(["old", ALL]);
  });

  test("reaches an engine that is served", async () => {
    const served = `import { serve } from "${ROOT}/dist/bin/index.js"; import { isWhole } from "${game}"; await serve(isWhole);`;
    expect((await runOf(game, { seeds: 1, b: `node ${moduleWith(served)}` })).exitCode).toBe(0);
  });

  test("is refused for a command with no batch mode", async () => {
    await expect(runOf(game, { seeds: 1, b: "cat {setup}" })).rejects.toThrow("holds NaN at /setup/0");
  });
});

test("a case is written in the documented form", async () => {
  const setup = "{ day: new Date(0), none: undefined, n: [NaN, 5n], map: new Map([[1, 2]]) }";
  const game = moduleWith(`export default { generate: () => ({ setup: ${setup} }), engines: { a: () => 1, b: "x" } };`);
  expect(JSON.parse((await diffrig("gen", "1", "--game", game)).stdout)).toMatchObject({
    setup: { day: "1970-01-01T00:00:00.000Z", n: ["NaN", "5"], map: [[1, 2]] },
    valueTypes: {
      "/setup/day": "Date",
      "/setup/none": "undefined field 1",
      "/setup/n/0": "NaN",
      "/setup/n/1": "BigInt",
      "/setup/map": "Map",
    },
  });
});

test("a file with no valueTypes is plain JSON, whatever it holds", async () => {
  const setup = { setup: "NaN", script: [], valueTypes: { "/setup": "NaN" } };
  expect((await replay({ game: echo, case: fileWith({ setup }) })).case.setup).toEqual(setup);
});

test.each([
  ["2020-02-30", { "/setup": "Date" }, 'setup is "2020-02-30", which is not how the type Date is written'],
  [[300], { "/setup": "Uint8Array" }, "setup is [300], which is not how the type Uint8Array is written"],
  [1e9, { "/setup": "Uint8Array" }, "which is not how the type Uint8Array is written"],
  [[1], { "/setup/3": "NaN" }, "setup[3] is not there"],
  ["x", { "/setup": "Money" }, 'setup is given the type "Money"'],
  ["NaN", { setup: "NaN" }, "setup is no JSON pointer"],
])("%j with the types %j is refused", async (setup, valueTypes, message) => {
  await expect(replay({ game: echo, case: fileWith({ setup, valueTypes }) })).rejects.toThrow(message);
});

test("a case from a file shrinks inside a Map, and keeps its types", async () => {
  const holds = (map) => [...map.values()].some((n) => typeof n === "bigint" && n > 99n);
  const game = { generate: (seed) => seed, engines: { a: () => false, b: holds } };
  const setup = evaluated("new Map([[1, NaN], [new Date(5), 123456n], [3, Infinity]])");
  const { file } = await shrink({ game, case: { setup }, out: folder() });
  expect(readJson(file)).toMatchObject({ setup: [[expect.anything(), "100"]], valueTypes: { "/setup": "Map" } });
});
