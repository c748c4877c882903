import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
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

test("a shorter second try at a red night is red, and so is the next night", async () => {
  const project = new Project();
  await project.night(1, PLAIN);
  project.commit({ "port.mjs": portWith(13) });
  await project.night(2, PLAIN);
  expect(marks(await project.night(2, PLAIN, "--seeds", "5"))).toEqual([1, "new"]);
  expect(marks(await project.night(3, PLAIN, "--seeds", "5"))).toEqual([1, "old"]);
});

test("a bug that a killed night has found is not lost, and a second night in its folder is refused meanwhile", async () => {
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

test("a night with a damaged or a lost baseline says so, and calls nothing new", async () => {
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13) });
  await project.night(1, PLAIN);
  writeFileSync(project.at(`${STATE}/2030-01-01/result.json`), "{");
  const second = await project.night(2, PLAIN, "--seeds", "5");
  expect(marks(second)).toEqual([1, undefined]);
  expect(summary(project, second)).toMatch(/There is no baseline.*is damaged.*2030-01-01\/result.json/s);

  rmSync(project.at(STATE), { recursive: true });
  const third = await project.night(3, PLAIN);
  expect(summary(project, third)).toContain("There is no baseline");
  expect(readFileSync(project.at(`${third.folder}/report.html`), "utf8")).not.toMatch(/data-kind="new"|badge new/);
});

test("a night reads the project's known divergences and regression cases by itself", async () => {
  const kept = { setup: 7, script: [], expect: { frames: ["result: 14"] } };
  const known = [{ reason: "thirteen", match: { lines: "^result(: 26|.at13)" }, until: "2030-01-01" }];
  const files = { "known-divergences.json": known, "tests/regressions/seven.json": kept };
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13), ...files });
  expect(await project.night(1, PLAIN)).toMatchObject({ exitCode: 0, regressions: 1, groups: [{ known: "thirteen" }] });
  expect(await project.night(2, PLAIN, "--no-regressions")).toMatchObject({ exitCode: 1, regressions: 0 });
});

test("the state keeps a week of nights and the user's own folders, and serves one game", async () => {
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

test("shards merge into a night, and the findings of a night that lacked a shard are not lost", async () => {
  const project = new Project();
  const sharded = async (day: number, shards: string[], ...flags: string[]) => {
    await Promise.all(shards.map((shard) => project.night(day, "--shard", shard, ...flags)));
    return project.night(day, "--merge");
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
  expect(marks(await project.night(3, "--merge"))).toEqual([1, "new"]);
  expect(marks(await project.night(4, PLAIN, "--seeds", "5"))).toEqual([1, "old"]);
});

test("the folder of a run with --nightly counts as a night, as the nightly script left it", async () => {
  const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13) });
  const flags = ["--game", "twice.game.mjs", "--seeds", "20", "--keep-going"];
  await project.diffrig(["run", ...flags, "--nightly", "2030-01-01", "--out", "night/report"]);
  expect(marks(await project.night(2, PLAIN, "--out", "night", "--seeds", "5"))).toEqual([1, "old"]);
});
