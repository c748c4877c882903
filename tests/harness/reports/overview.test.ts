// The top and the foot of the page: the verdict, a chain of nights, and what the run reached.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inChromium, open, PHONE } from "../../support/browser.js";
import { fileWith, folder, readJson } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";
import { GAME, Project, portWith } from "../../support/project.js";

const HEADER = { ready: "header" };

test("a group that has gone is called fixed only if an engine answers otherwise", async () => {
  const { a, b } = sumsGame(["wrong-sum"]).engines;
  const engines = { a, b: { ...a }, c: b };
  const { out: baseline } = await runOf(sumsGame([], { engines }), { seeds: "7..7" });
  const goneWith = async (members) => {
    const { out } = await runOf(sumsGame([], members), { seeds: 3, baseline });
    return /Gone since the baseline \((.*?)\):/.exec(readFileSync(join(out, "summary.md"), "utf8"))[1];
  };
  expect([
    await goneWith({ engines: { ...engines, c: { ...a } } }),
    await goneWith({ engines: { a, b: { ...a } } }),
    await goneWith({ engines: { a, b: { ...a }, d: { ...a } } }),
    await goneWith({ engines, tolerance: { absolute: 1 } }),
  ]).toEqual([
    "fixed",
    "perhaps not fixed: the game no longer compares engine-c",
    "perhaps not fixed: the game no longer compares engine-c",
    "perhaps not fixed: the game now accepts the answers that failed",
  ]);
});

test("a difference in the state is not called fixed once the state is no longer shown", async () => {
  const counter = (by, show) => ({ start: () => [], step: (items) => items.push(by), show });
  const gameOf = (by, show) => ({
    generate: (seed) => ({ setup: 0, script: [seed, seed] }),
    engines: { a: counter(1, show), b: counter(by, show) },
  });
  const show = (items) => ({ sum: items[0] ?? 0 });
  const { out: baseline } = await runOf(gameOf(2, show), { seeds: 1 });
  const goneWith = async (game) => {
    const { out } = await runOf(game, { seeds: 3, baseline });
    return /Gone since the baseline \((.*?)\):/.exec(readFileSync(join(out, "summary.md"), "utf8"))[1];
  };
  const hidden = "perhaps not fixed: the engines no longer show state.sum";
  const games = [gameOf(1, show), gameOf(2), gameOf(2, () => {}), gameOf(2, ({ length }) => ({ length }))];
  expect(await Promise.all(games.map(goneWith))).toEqual(["fixed", hidden, hidden, hidden]);
});

test.each([
  ["an item of a list", [1], [], "state[]"],
  ["a field", { n: 1, m: 2 }, { n: 1 }, "state.m"],
])("an engine that loses %s is fixed only if the state is still shown", async (_, whole, short, label) => {
  const engine = (state) => ({ start: () => 0, step: (_, n) => n, show: state && (() => state) });
  const gameOf = (a, b) => ({ generate: (seed) => ({ script: [seed] }), engines: { a: engine(a), b: engine(b) } });
  const { out: baseline } = await runOf(gameOf(whole, short), { seeds: 1 });
  const doubtOf = async (state) => (await runOf(gameOf(state, state), { seeds: 3, baseline })).gone[0].unmended;
  expect([await doubtOf(whole), await doubtOf(undefined)]).toEqual([undefined, `the engines no longer show ${label}`]);
});

inChromium("the overview", () => {
  test("a run that the time cut short says how much of its plan was done", async () => {
    const { out, compared, exitCode } = await runOf(sumsGame(), { seeds: 5_000_000, time: "2s" });
    const [header] = await (await open(out, "", HEADER)).texts("header");
    expect(exitCode).toBe(0);
    expect(header).toContain(
      `as far as it went: the time was up after ${compared.toLocaleString("en-US")} of 5,000,000 planned`,
    );
    expect(header).toContain("--time 2s");
    expect(header).not.toContain("planned work was done");
  });

  test("over a chain of nights with an unfinished one, the labels, the filters and the trend agree", async () => {
    const known = [
      { reason: "five is meant", match: { lines: "at5|result: 10$" }, until: "2031-05-06" },
      { reason: "never met", match: { command: "nothing" } },
    ];
    const project = new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(5, 13), "known.json": known });
    const night = async (day: number, ...flags: string[]) => {
      const result = await project.night(day, "--no-corpus", "--known", "known.json", ...flags);
      expect(result.folder, result.stderr).toBeDefined();
      const page = await open(project.at(result.folder), "", HEADER);
      return { result, page, labels: [await page.texts(".badge"), await page.texts("[data-filter]")] };
    };
    const first = await night(1);
    expect(first.labels).toEqual([
      ["open", "known"],
      ["All (2)", "Open (1)", "Known (1)"],
    ]);
    expect((await night(2, "--min-seeds", "1000")).result.trouble).toContain("--min-seeds");
    expect((await night(3)).labels).toEqual([
      ["still failing", "known"],
      ["All (2)", "Still failing (1)", "Known (1)"],
    ]);

    project.commit({ "port.mjs": portWith(5) });
    const { page, labels } = await night(4);
    const [header] = await page.texts("header");
    expect(labels).toEqual([["known"], ["All (1)", "Known (1)"]]);
    expect(header).not.toContain("Still failing");
    expect(header).toMatch(/Baseline\s+the night of 2030-01-03.*--known known\.json/s);
    expect(header).toContain(`(id ${first.result.groups[0].id}, failing since 2030-01-01)`);
    expect(await page.texts(".known td")).toEqual([
      "five is meant",
      expect.stringMatching(/^\d findings?$/),
      "2031-05-06",
      "never met",
      "matched nothing",
      "no end",
    ]);
    expect((await page.texts(".trend tr:nth-child(2) td")).map((text) => text.replace(/\s+/g, " "))).toEqual([
      "1",
      "proved nothing (1 seen)",
      "1",
      "0",
    ]);
    await page.goto(`${page.url()}#group=${first.result.groups[0].id}`);
    await expect.poll(() => page.texts("#lost")).toEqual([expect.stringContaining("has gone")]);
  });

  test("a trend of 30 runs opens at the last, and marks a baseline that proved nothing", async () => {
    const { out: earlier } = await runOf(sumsGame(), { seeds: 5, minSeeds: 9 });
    const history = Array.from({ length: 29 }, (_, i) => ({ date: `2029-12-${i + 1}`, compared: 5000, groups: i }));
    const baseline = folder();
    fileWith({ ...readJson(earlier, "result.json"), history }, "result.json", baseline);
    const page = await open((await runOf(sumsGame(), { seeds: 5, baseline })).out, "", { ...PHONE, ...HEADER });
    await page.locator(".trend").evaluate((table) => scrollTo(0, table.offsetTop));
    expect(await page.inView(".trend tr:last-child th:last-child, .trend [scope=row]")).toEqual([true, true, true]);
    expect((await page.texts(".trend tr:nth-child(2) td")).slice(-3)).toEqual(["28", "proved nothing", "0"]);
  });

  test("the pairs that no seed reached are listed with a total, and a cell is named by a tap or a key", async () => {
    // Only seed 40 has "one" with "two". "three" is always alone, and cannot meet "four".
    const firing = (seed: number) => (seed === 40 ? ["one", "two"] : [["one", "two", "three", "four"][seed % 4]]);
    const reach = {
      tags: {},
      observe: ({ origin }) => [{ mechanics: firing(origin.seed), tags: {}, outcome: "accepted" }],
      impossible: (...pair) => (pair.includes("three") && pair.includes("four") ? "they take turns" : undefined),
    };
    const mechanics = ["one", "two", "three", "four"].map((name) => ({ name }));
    const { out } = await runOf(sumsGame([], { mechanics, reach }), { seeds: 100 });
    const page = await open(out, "", { ready: ".heat", ...PHONE, hasTouch: true });
    expect((await page.texts("#pairs > p"))[0]).toMatch(/^4 of 5 possible pairs were not reached\. Counted on 100 of/);
    expect((await page.texts(".unreached button")).sort()).toEqual([
      "one + four",
      "one + three",
      "two + four",
      "two + three",
    ]);
    await page.locator(".unreached").getByText("two + four").tap();
    expect((await page.texts(".readout"))[0]).toMatch(/^two \+ four: not reached.* run --focus two,four /s);
    await page.locator(".heat td").first().tap();
    expect((await page.texts(".readout"))[0]).toMatch(/^one \+ two: 1 command/);
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"])
      await page.getByLabel("Heat map").press(key);
    expect(await page.texts(".readout")).toEqual(["three + four: impossible (they take turns)"]);
  });
});
