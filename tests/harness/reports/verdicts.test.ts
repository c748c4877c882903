// What the page says at each step, for each verdict.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inChromium, open } from "../../support/browser.js";
import { diffrig, fileWith, folder, run, sums } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";

const WHOLE = { seeds: "7..7", shrinkTime: 0 };
const RULES = { rules: () => [{ id: "BESIDE-1", text: "A rule for some difference." }] };
const stepsOf = async (page, last: number, read: () => unknown) => {
  const all = [];
  for (let step = 0; step <= last; step++) {
    await page.locator(`.steps [data-step="${step}"]`).click();
    all.push(await read());
  }
  return all;
};

inChromium("a verdict's view", () => {
  test("an engine that exits at step 3 has no frames before it, and nothing is said to differ there", async () => {
    const page = await open((await run(...sums("mid-line"), "--seeds", "7..7")).out);
    expect((await page.texts(".note"))[0]).toMatch(/^Fails here: engine-b exited with code 3/);
    expect((await page.texts(".pane.loud")).join()).toMatch(/^engine-b.*exited with code 3.*out of cheese/s);
    await page.keyboard.press("ArrowLeft");
    expect(await page.texts(".note")).toEqual([
      "There is no frame of engine-b at this step. Nothing is compared here.",
    ]);
    expect((await page.texts(".panes")).join()).not.toContain("exited");
    expect(await page.texts(".loud, mark")).toEqual([]);
  });

  test("a refusal has its detail, and a regression its kept output", async () => {
    const refused = await open((await runOf(sumsGame(["refuse"]), { seeds: 1 })).out);
    expect((await refused.texts(".pane.loud"))[1]).toMatch(/^engine-b.*too unlucky/s);
    const regressions = folder();
    fileWith({ format: 1, setup: { start: 0 }, script: [], expect: { frames: ["sum 99"] } }, "kept.json", regressions);
    const page = await open((await run(...sums(), "--seeds", "1", "--regressions", regressions)).out);
    expect((await page.texts(".pane")).join()).toMatch(/^the kept output\s+sum 99.*both engines\s+sum 0/s);
    expect((await page.texts(".group")).join()).toContain("Both engines are wrong, unless the kept output is");
  });

  test("a broken invariant blames both engines, marks its line, and cites its own rule alone", async () => {
    const invariant = {
      name: "no-thirteen",
      rules: [{ id: "SUM-13", text: "Nothing adds 13." }],
      check({ frames }) {
        const index = frames.findIndex((frame) => frame.includes("last: 13"));
        return index < 0 ? undefined : { index, message: "13 was added", lines: ["state.last: 13"] };
      },
    };
    const { out } = await runOf(sumsGame([], { ...RULES, invariants: [invariant] }), WHOLE);
    const page = await open(out);
    expect((await page.texts(".group > p"))[0]).toMatch(/^Both engines are wrong, unless the invariant is/);
    expect([await page.texts("mark"), await page.texts(".rule summary")]).toEqual([["state.last: 13"], ["SUM-13"]]);
    expect(readFileSync(join(out, "summary.md"), "utf8")).toContain("\n! state.last: 13\n");
  });

  test("a broken relation has each step beside its counterpart, and only the breach in red", async () => {
    const relation = {
      name: "padded",
      async check({ case: own }, rerun) {
        await rerun({ ...own, script: ["add 100", "add -100", ...own.script.slice(0, -1), "add 6"] });
        return { index: own.script.length, message: "the ends differ" };
      },
    };
    const page = await open(
      (await runOf(sumsGame([], { ...RULES, relations: [relation] }), { ...WHOLE, relations: 1 })).out,
    );
    const read = async () => [(await page.texts(".pane h3 .remark"))[0].trim(), (await page.texts("mark")).length > 0];
    expect(await stepsOf(page, 5, read)).toEqual([
      ["(at its start)", false],
      ...[3, 4, 5, 6].map((step) => [`(at its step ${step})`, false]),
      ["(at its step 7)", true],
    ]);
    expect(await page.texts(".rule summary")).toEqual([]);
  });

  test("the original of leaked state has its earlier case, and its replay fails too", async () => {
    const game = `export default { generate: (seed) => ({ setup: { start: 0 }, script: [seed === 1 ? "add 13" : "add 4"] }) };`;
    const flags = [...sums("leak"), "--game", fileWith(game, "game.mjs")];
    const page = await open((await run(...flags, "--seeds", "2")).out, "#finding=2&view=original");
    expect((await page.texts(".viewer")).join()).toMatch(/only after the earlier cases.*same process:.*> add 13/s);
    expect((await page.texts(".group > p"))[0]).toMatch(/^engine-b is likely wrong/);
    const file = /replay (\S+)/.exec((await page.texts(".viewer .command code"))[0])[1];
    expect([file.endsWith("original.json"), (await diffrig("replay", file, ...flags)).exitCode]).toEqual([true, 1]);
  });

  test("a flaky case says that it fails only in some runs", async () => {
    const { out } = await run(...sums("flaky"), "--seeds", "7..7", "--shrink-time", "0");
    expect((await (await open(out)).texts(".viewer")).join()).toContain("fails only in some runs");
  });

  test("of three engines, the one that accepts a setup which two refuse is the odd one", async () => {
    const { a, b } = sumsGame(["refuse"]).engines;
    const page = await open((await runOf(sumsGame([], { engines: { one: b, odd: a, two: { ...b } } }), WHOLE)).out);
    expect(await page.texts(".loud > h3")).toEqual(["odd (the odd one out)"]);
    expect((await page.texts("summary h2"))[0]).toContain("odd is the odd one out");
  });

  test("the original of a finding behind a known difference opens at the finding", async () => {
    const generate = () => ({ setup: { start: 0 }, script: ["add 17", "add 1", "add 13", "add 2"] });
    const known = [{ reason: "seventeen", when: ({ step }) => step === "add 17" }];
    const { out } = await runOf(sumsGame(["wrong-sum", "wrong-last"], { generate, known }), { seeds: 1 });
    const page = await open(out, "#finding=1&view=original");
    expect(await page.texts(".steps .fails")).toEqual(["✗ 3. add 13"]);
    await page.locator('.steps [data-step="1"]').click();
    expect([await page.texts(".note"), await page.texts("mark")]).toEqual([
      ["These differ, but that is not the finding."],
      [],
    ]);
    expect(await page.texts(".known td")).toContain("matched, in other findings");
  });

  test("of three engines, only the odd one is marked", async () => {
    const { a, b } = sumsGame(["wrong-sum"]).engines;
    const page = await open((await runOf(sumsGame([], { engines: { odd: b, one: a, two: { ...a } } }), WHOLE)).out);
    expect(await page.texts(".pane > h3")).toEqual([
      "odd (the odd one out)",
      "one (agrees with two)",
      "two (agrees with one)",
    ]);
    expect(await page.texts(".pane:has(mark, .changed) > h3, .loud > h3")).toEqual(["odd (the odd one out)"]);
  });
});
