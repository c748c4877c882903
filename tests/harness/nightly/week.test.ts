import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { PATIENTLY } from "../../support/cli.js";
import { GAME, Project, portWith } from "../../support/project.js";

const STATE = "diffrig-out/nightly-twice.game";
const PLAIN = "--no-corpus";
const marks = ({ exitCode, groups }) => [exitCode, ...groups.map(({ baseline }) => baseline)];
const summary = (project, { folder }) => readFileSync(project.at(`${folder}/summary.md`), "utf8");

test("a week: clean, a commit's bug, a night that proves nothing, the bug again, and its fix", async () => {
  const project = new Project();
  const good = project.git("rev-parse", "HEAD");
  const monday = await project.night(1);
  expect(monday).toMatchObject({ exitCode: 0, canary: { reported: true }, corpus: { replayed: 0 } });
  expect(monday.plan.seeds).toEqual({ first: 203001010000001, last: 203001010000020 });
  expect(project.git("status", "--porcelain")).toBe("");

  const bad = project.commit({ "port.mjs": portWith(13) });
  const tuesday = await project.night(2);
  expect(marks(tuesday)).toEqual([1, "new"]);
  expect(tuesday.groups[0].commits).toContainEqual({ engine: "port", side: "b", good, bad });
  expect(tuesday.corpus.replayed).toBe(monday.corpus.size);
  const again = await project.night(2);
  for (const field of ["exitCode", "findings", "groups", "corpus", "history"])
    expect(again[field]).toEqual(tuesday[field]);

  expect((await project.night(3, "--time", "1ms")).exitCode).toBe(2);
  // These seeds do not reach the bug.
  const thursday = await project.night(4, "--seeds", "5");
  expect(marks(thursday)).toEqual([1, "old"]);
  expect(thursday.groups[0]).toMatchObject({
    id: tuesday.groups[0].id,
    since: "2030-01-02",
    blame: { engine: "port" },
  });
  expect(summary(project, thursday)).toContain("the night of 2030-01-02, as the night of 2030-01-03 proved nothing");

  project.commit({ "port.mjs": portWith() });
  const friday = await project.night(5);
  expect([friday.exitCode, friday.gone]).toMatchObject([0, [{ id: tuesday.groups[0].id }]]);
  expect(summary(project, friday)).toContain("Gone since the baseline (fixed)");
  expect(friday.history.map(({ date, groups, unproved }) => [date.slice(-1), unproved ?? groups])).toEqual([
    ["1", 0],
    ["2", 1],
    ["3", true],
    ["4", 1],
  ]);
  expect(readFileSync(project.at(`${STATE}/latest/report.html`), "utf8")).toContain("proved nothing");
});

test("a bug that a killed night has found is not lost, and a second night in its folder is refused meanwhile", {
  tags: "slow",
}, async () => {
  const project = new Project();
  await project.night(1, PLAIN);
  project.commit({ "port.mjs": portWith(13) });
  const killed = project.diffrig(["nightly", "--date", "2030-01-02", "--time", "1h", PLAIN]);
  const log = project.at(`${STATE}/2030-01-02/findings.jsonl`);
  await vi.waitFor(() => expect(readFileSync(log, "utf8")).toContain("0000013"), PATIENTLY);
  expect((await project.night(2, PLAIN)).stderr).toContain("is in use by another run");
  killed.kill("SIGKILL");
  await killed;
  const next = await project.night(3, PLAIN, "--seeds", "5");
  expect([marks(next), next.night.baseline]).toEqual([[1, "new"], "2030-01-01"]);
});

test("a night with a damaged or a lost baseline says so, and calls nothing new", { tags: "slow" }, async () => {
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13) });
  await project.night(1, PLAIN);
  writeFileSync(project.at(`${STATE}/2030-01-01/result.json`), "{");
  const second = await project.night(2, PLAIN, "--seeds", "5");
  expect(marks(second)).toEqual([1, undefined]);
  expect(summary(project, second)).toMatch(/There is no baseline.*is damaged.*2030-01-01\/result.json/s);

  rmSync(project.at(STATE), { recursive: true });
  const third = await project.night(3, PLAIN);
  expect(summary(project, third)).toContain("There is no baseline");
  expect(readFileSync(project.at(`${third.folder}/report.html`), "utf8")).not.toMatch(/class="badge" data-label="new"/);
});

test.for([
  ["a torn journal", (night) => writeFileSync(`${night}/run.json`, "{")],
  ["no journal", (night) => ["run.json", "findings.jsonl", "result.json"].map((file) => rmSync(`${night}/${file}`))],
])("a night with %s keeps the next from being green, once", { tags: "slow" }, async ([, damage]) => {
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13) });
  await project.night(1, PLAIN);
  damage(project.at(`${STATE}/2030-01-01`));
  const [second, third] = [
    await project.night(2, PLAIN, "--seeds", "5"),
    await project.night(3, PLAIN, "--seeds", "5"),
  ];
  expect([second.exitCode, second.trouble, third.exitCode]).toEqual([2, expect.stringContaining("damaged"), 0]);
});

test("a night reads the project's known divergences and regression cases by itself", { tags: "slow" }, async () => {
  const kept = { setup: 7, script: [], expect: { frames: ["result: 14"] } };
  const known = [{ reason: "thirteen", match: { lines: "^result(: 26|.at13)" }, until: "2030-01-01" }];
  const files = { "known-divergences.json": known, "tests/regressions/seven.json": kept };
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13), ...files });
  expect(await project.night(1, PLAIN)).toMatchObject({ exitCode: 0, regressions: 1, groups: [{ known: "thirteen" }] });
  expect(await project.night(2, PLAIN, "--no-regressions")).toMatchObject({ exitCode: 1, regressions: 0 });
});

test("the state keeps a week of nights and the user's own folders, and serves one game", { tags: "slow" }, async () => {
  const project = new Project();
  project.write({ [`${STATE}/notes/todo.txt`]: "mine" });
  for (const day of [1, 1, 2, 3, 4, 5, 6, 7, 8, 9]) await project.night(day, PLAIN, "--seeds", "2");
  expect(readdirSync(project.at(STATE))).toEqual(
    [..."23456789"].map((day) => `2030-01-0${day}`).concat("latest", "notes"),
  );

  project.write({ "other.game.mjs": GAME });
  expect((await project.night(10)).stderr).toContain("has other.game.mjs and twice.game.mjs; name one");
  expect((await project.night(10, "--game", "other.game.mjs", "--out", STATE)).stderr).toContain(
    'is a night of "twice.game"',
  );
  expect(existsSync(project.at(`${STATE}/2030-01-10`))).toBe(false);
});

test("shards merge into a night, and the findings of a night that lacked a shard are not lost", {
  tags: "slow",
}, async () => {
  const project = new Project();
  const sharded = async (day: number, shards: string[], ...flags: string[]) => {
    await Promise.all(shards.map((shard) => project.night(day, "--shard", shard, ...flags)));
    return project.night(day, "--merge", ...flags);
  };
  expect(await sharded(1, ["1/2", "2/2"])).toMatchObject({ exitCode: 0, compared: 20 });
  project.commit({ "port.mjs": portWith(13) });
  expect(await sharded(2, ["1/2"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("missing: shard 2/2"),
  });
  expect((await project.night(3, "--merge")).stderr).toContain("has no shard of the night of 2030-01-03");
  const third = await sharded(3, ["1/1"], "--seeds", "5");
  expect([marks(third), third.corpus.replayed > 0]).toEqual([[1, "new"], true]);
  expect((await project.night(3, "--merge", "--seeds", "5", "--known", "k.json")).stderr).toContain(
    "did not run with this option",
  );
});

test("the folder of a run with --nightly counts as a night, as the nightly script left it", {
  tags: "slow",
}, async () => {
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13) });
  const flags = ["--game", "twice.game.mjs", "--seeds", "20", "--keep-going"];
  await project.diffrig(["run", ...flags, "--nightly", "2030-01-01", "--out", "night/report"]);
  expect(marks(await project.night(2, PLAIN, "--out", "night", "--seeds", "5"))).toEqual([1, "old"]);
});

describe("a bug is not forgotten", () => {
  const FEW = [PLAIN, "--seeds", "5"];
  const failing = (game = GAME, port = portWith(13)) => new Project({ "twice.game.mjs": game, "port.mjs": port });

  test("when a fix mends all of its findings but one", { tags: "slow" }, async () => {
    const project = failing(GAME, "export const port = (n) => (n > 10 ? -1 : 2 * n);");
    await project.night(1, PLAIN);
    project.commit({ "port.mjs": "export const port = (n) => (n === 19 ? -1 : 2 * n);" });
    expect(await project.night(2, ...FEW)).toMatchObject({ exitCode: 1, gone: [] });
  });

  test.for([
    ["counted", []],
    ["did not count", ["--min-seeds", "99"]],
  ])(
    "while both engines throw at it after a night that %s, until that is kept as right",
    { tags: "slow" },
    async ([, flags]) => {
      const project = failing();
      await project.night(1, PLAIN, ...flags);
      const both = 'const f = (n) => { if (n === 13) throw new RangeError("no"); return 2 * n; };';
      project.commit({
        "twice.game.mjs": `${both} export default { generate: (seed) => seed % 100, engines: { old: f, port: f } };`,
      });
      await project.night(2, ...FEW);
      const { exitCode, trouble } = await project.night(3, ...FEW);
      expect([exitCode, (await project.shell(/npx diffrig keep .*'/.exec(trouble)[0])).exitCode]).toEqual([2, 0]);
      expect((await project.night(4, ...FEW)).exitCode).toBe(0);
    },
  );

  test("when only its last case gets a new error, beside one that is kept and one that is discarded", {
    tags: "slow",
  }, async () => {
    const project = failing(GAME, "export const port = (n) => (n > 10 ? -1 : 2 * n);");
    await project.night(1, PLAIN);
    const both = 'const f = (n) => { if (n === 11) throw new RangeError("no"); return n === 20 ? typo : 2 * n; };';
    const members =
      "generate: (seed) => seed % 100, discard: ({ setup }) => setup === 12, engines: { old: f, port: f }";
    project.commit({ "twice.game.mjs": `${both} export default { ${members} };`, "eleven.json": { setup: 11 } });
    await project.diffrig(["keep", "eleven.json", "--right", "a", "--name", "no", "--game", "twice.game.mjs"]);
    expect(await project.night(2, ...FEW)).toMatchObject({ exitCode: 2, trouble: expect.stringContaining("typo") });
  });

  test("unless the game discards it, which one night tells", { tags: "slow" }, async () => {
    const project = failing();
    await project.night(1);
    project.commit({ "twice.game.mjs": GAME.replace("engines:", "discard: ({ setup }) => setup === 13, engines:") });
    expect([(await project.night(2)).exitCode, (await project.night(3)).exitCode]).toEqual([2, 0]);
  });

  test("when it was known in a night that did not count", { tags: "slow" }, async () => {
    const project = failing();
    project.commit({ "known-divergences.json": [{ reason: "r", match: { lines: "^result" }, until: "2030-01-01" }] });
    expect((await project.night(1, PLAIN, "--min-seeds", "99")).exitCode).toBe(2);
    expect((await project.night(2, ...FEW)).exitCode).toBe(1);
  });

  test("when its witness expires, though no night has met it", { tags: "slow" }, async () => {
    const project = failing();
    await project.diffrig(["run", "--game", "twice.game.mjs"]);
    await project.diffrig(["known", "1", "--reason", "soon", "--until", "2030-01-01"]);
    expect([(await project.night(1, ...FEW)).exitCode, (await project.night(2, ...FEW)).exitCode]).toEqual([0, 1]);
  });

  test("when its shard comes late, or when the game gains an engine", { tags: "slow" }, async () => {
    const project = failing();
    await project.night(1, PLAIN, "--shard", "1/2", "--out", "elsewhere");
    expect((await project.night(2, ...FEW)).exitCode).toBe(0);
    cpSync(project.at("elsewhere/shards"), project.at(`${STATE}/shards`), { recursive: true });
    expect((await project.night(3, ...FEW)).exitCode).toBe(1);
    project.commit({ "twice.game.mjs": GAME.replace("n, port }", "n, port, third: (n) => n * 2 }") });
    expect(await project.night(4, ...FEW)).toMatchObject({ exitCode: 1, groups: [{ age: "unproved" }] });
  });
});

test("a generator that made an invalid case is judged by its seed, so mending it turns the night green", {
  tags: "slow",
}, async () => {
  const engine = 'const e = { start(n) { if (n < 0) throw new Error("no"); return n; }, step: (n) => n };';
  const gameWith = (setup: string) =>
    `${engine} export default { generate: (seed) => ({ setup: ${setup}, script: [1] }), engines: { a: e, b: e } };`;
  const project = new Project({ "twice.game.mjs": gameWith("15 - (seed % 100)") });
  expect((await project.night(1, PLAIN)).groups).toMatchObject([{ cause: { verdict: "invalid case" } }]);
  project.commit({ "twice.game.mjs": gameWith("seed % 100") });
  expect((await project.night(2, PLAIN)).exitCode).toBe(0);
});

test("a night never takes over a file or a folder of the user's", async () => {
  const project = new Project();
  const files = ["logs/2030-01-01/summary.md", "more/latest", "most/2030-01-01/corpus/notes.txt"];
  project.write(Object.fromEntries(files.map((name) => [name, "mine"])));
  for (const name of files)
    expect((await project.night(1, "--out", name.split("/")[0])).stderr).toContain("was not written by a night");
  expect((await project.night(1, "--out", "logs", "--resume")).stderr).toContain("holds no night");
  expect(files.map((name) => readFileSync(project.at(name), "utf8"))).toEqual(["mine", "mine", "mine"]);
});
