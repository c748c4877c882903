import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readScenarios } from "../../spellgrid/conform/scenario.js";
import { calculator, caseFile, diffrig, fileWith, folder, readJson, run, sums, sumsWith } from "../support/cli.js";

const known = (entry: object) => ["--known", fileWith([{ reason: "thirteen is unlucky", ...entry }])];
const byWitness = () => known({ witness: caseFile(["add 13"]) });
const excused = ({ findings }) => findings.map(({ seed, known: reason }) => [seed, reason !== undefined]);

describe("a witness", () => {
  test("keeps the night green", async () => {
    const result = await run(...sums("wrong-sum"), "--seeds", "20", ...byWitness());
    expect(result).toMatchObject({ exitCode: 0, compared: 20, groups: [{ known: "thirteen is unlucky", count: 2 }] });
  });

  test("hides no new divergence", async () => {
    expect(excused(await run(...sums("wrong-sum", "wrong-last"), "--seeds", "20", ...byWitness()))).toEqual([
      [7, true],
      [9, false],
    ]);
  });

  test("is reported when it has gone", async () => {
    const { stdout } = await diffrig("run", ...sums(), "--seeds", "3", ...byWitness(), "--out", folder());
    expect(stdout).toContain("A known divergence has gone: thirteen is unlucky");
  });

  test("of a wrong mul does not excuse a wrong sub", async () => {
    const flags = ["--seeds", "60", ...known({ witness: caseFile([["mul", 7]], { start: 1 }) })];
    expect((await run(...calculator(["wrong-mul"]), ...flags)).exitCode).toBe(0);
    const { exitCode, groups } = await run(...calculator(["wrong-mul", "wrong-sub"]), ...flags);
    expect([exitCode, groups[0].exhibit.case.script]).toEqual([1, [["sub", 7]]]);
  });

  test("of one crash does not excuse another", async () => {
    expect(excused(await run(...sums("range-error", "type-error"), "--seeds", "7,9", ...byWitness()))).toEqual([
      [7, true],
      [9, false],
    ]);
  });

  test("does not make a night green in which an engine never starts a case", async () => {
    expect((await run(...sums("throw-at-start"), "--seeds", "2", "--shrink-time", "0", ...byWitness())).exitCode).toBe(
      2,
    );
  });

  test("early in a case does not hide a new bug later in it", async () => {
    const both = sumsWith('generate: () => ({ setup: { start: 0 }, script: ["add 17", "add 1", "add 13"] })');
    const { exitCode, findings } = await run(
      ...sums("wrong-sum", "wrong-last"),
      ...both,
      "--seeds",
      "1",
      ...known({ witness: caseFile(["add 17"]) }),
    );
    expect([exitCode, readJson(findings[0].case).script]).toEqual([1, ["add 13"]]);
  });

  test.each([
    ["deaths-one-at-a-time", "weak-before-sink"],
    ["hero1-before-hero0", "heal-logs-full-amount"],
  ])("of %s does not excuse %s", async (first, second) => {
    const [witness, other] = [first, second].map((name) => readScenarios().find(({ bug }) => bug === name));
    const regressions = folder();
    for (const [name, { setup, script }] of Object.entries({ witness, other }))
      fileWith({ format: 1, setup, script }, `${name}.json`, regressions);
    const flags = [
      "--regressions",
      regressions,
      "--seeds",
      "1",
      "--only",
      "history",
      "--keep-going",
      "--shrink-time",
      "1m",
    ];
    const { findings } = await run(
      "--plant",
      first,
      "--plant",
      second,
      ...flags,
      ...known({ witness: join(regressions, "witness.json") }),
    );
    expect(findings.map(({ name, known: reason }) => [name, reason !== undefined])).toEqual([
      ["regression-other", false],
      ["regression-witness", true],
    ]);
  });
});

test("a resumed run drops the excuses that have been taken out of the file", async () => {
  const entry = byWitness();
  const flags = [...sums("wrong-sum"), "--seeds", "8", ...entry, "--out", folder()];
  expect((await run(...flags)).exitCode).toBe(0);
  writeFileSync(entry[1], "[]");
  expect((await run(...flags, "--resume")).exitCode).toBe(1);
});

test.each([
  [{ command: "^add 13$" }, ["wrong-sum", "wrong-last"]],
  [{ lines: "^sum " }, ["wrong-sum", "wrong-last"]],
  [{ crash: "RangeError" }, ["range-error", "type-error"]],
])("the pattern %j excuses only what it matches", async (match, faults) => {
  expect(excused(await run(...sums(...faults), "--seeds", "1,7,9", ...known({ match })))).toEqual([
    [7, true],
    [9, false],
  ]);
});

test("an entry excuses nothing after its last day", async () => {
  const result = await run(
    ...sums("wrong-sum"),
    "--seeds",
    "8",
    ...known({ match: { lines: "sum" }, until: "2020-01-01" }),
  );
  expect(result).toMatchObject({ exitCode: 1, known: [{ lapsed: "its last day was 2020-01-01" }] });
});

test("an entry keeps a mechanic out of most seeds, and the report says so", async () => {
  const game = sumsWith(`mechanics: [{ name: "plain" }, { name: "thirteen" }],
    generate: (seed, { mechanics }) => ({ setup: { start: 0 }, script: [mechanics.includes("thirteen") ? "add 13" : "add 1"] })`);
  const result = await run(
    ...sums("wrong-sum"),
    ...game,
    "--seeds",
    "22",
    ...known({ match: { lines: "sum" }, avoid: "thirteen" }),
  );
  expect(result).toMatchObject({ exitCode: 0, avoided: ["thirteen"], findings: [{ seed: 11 }, { seed: 22 }] });
});

test("one command turns a group into an entry", async () => {
  const flags = [...sums("wrong-sum"), "--seeds", "20", "--keep-going"];
  const { out, groups } = await run(...flags);
  const file = join(folder(), "known.json");
  await diffrig("known", groups[0].id, "--from", out, "--known", file, "--reason", "ticket");
  expect(await run(...flags, "--known", file)).toMatchObject({ exitCode: 0, groups: [{ known: "ticket" }] });
});

describe("a baseline", () => {
  const marks = ({ groups }) =>
    Object.fromEntries(groups.map(({ exhibit, baseline }) => [exhibit.case.script[0][0], baseline]));

  test("marks each group new, old or fixed, and a group keeps its id", async () => {
    const night = (bugs: string[], ...flags: string[]) =>
      run(...calculator(bugs), "--keep-going", "--seeds", "40", ...flags);
    const first = await night(["wrong-mul"]);
    const second = await night(["wrong-mul", "wrong-sub"], "--baseline", first.out);
    expect(marks(second)).toEqual({ mul: "old", sub: "new" });
    expect(second.groups[1].id).toBe(first.groups[0].id);
    const third = await night(["wrong-sub"], "--baseline", second.out);
    expect([third.gone.map(({ id }) => id), third.history.length]).toEqual([[first.groups[0].id], 2]);
  });

  test("keeps a night red whose seeds miss a bug that is still there", async () => {
    const first = await run(...sums("wrong-sum"), "--seeds", "8");
    expect(await run(...sums("wrong-sum"), "--seeds", "3", "--baseline", first.out)).toMatchObject({
      exitCode: 1,
      gone: [],
      groups: [{ baseline: "old" }],
    });
  });
});
