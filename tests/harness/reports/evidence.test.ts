// The evidence stays in view, on the page and in the text reports.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { rowsOf } from "../../../harness/reports/difference.js";
import { resultText } from "../../../harness/reports/terminal.js";
import { inChromium, open, PHONE } from "../../support/browser.js";
import { runOf, sumsGame } from "../../support/games.js";

/** A run of two pure functions that give these results. */
async function runWith(left: unknown, right: unknown, members = {}) {
  const game = { name: "fixed", generate: (seed) => seed, engines: { a: () => left, b: () => right }, ...members };
  const result = await runOf(game, { seeds: 1, shrinkTime: 0 });
  const summary = readFileSync(join(result.out, "summary.md"), "utf8");
  return { out: result.out, texts: [resultText(game, result), summary] };
}

const LONG = ["LEFT", "SIDE"].map((word) => `${"x".repeat(300)}${word}${"y".repeat(300)}`);
const RULE = [
  "A `token` stands:",
  "",
  "- left of **its** marker;",
  "- or at the end.",
  "",
  `| ${["One", "Two", "Three", "Four", "Five", "Six"].join(" | ")} |`,
  `|${" --- |".repeat(6)}`,
  `|${" a cell |".repeat(6)}`,
].join("\n");

test("the text reports show a difference that lies far into a line", async () => {
  for (const text of (await runWith(LONG[0], LONG[1])).texts) {
    const lines = text.match(/^ *[-+]result.*/gm);
    expect(lines.map((line) => line.slice(0, 80).match(/LEFT|SIDE/)?.[0])).toEqual(["LEFT", "SIDE"]);
    expect(text).toContain(`at character ${'result: "'.length + 301}`);
  }
});

test("the text reports give the code points of lookalikes, and both sides of a long difference", async () => {
  for (const text of (await runWith("caf\u00e9", "cafe\u0301")).texts)
    expect(text).toContain("U+00E9 against U+0065 U+0301");
  for (const text of (await runWith(Array(200).fill("left"), Array(200).fill("right"))).texts)
    expect(text).toMatch(/^ *-result\[0\]: "left".*^ *\+result\[0\]: "right"/ms);
});

test("the text reports show each difference of a line, and stop at the failing step", async () => {
  const [left, right] = ["1 é", "2 e\u0301"].map((ends) => ends.replace(" ", "x".repeat(500)));
  for (const text of (await runWith(left, right)).texts)
    expect(text).toMatch(/-result: "1x+\.\.\.x+é".*in 2 places, first at character 10: U\+00E9 against/s);
  const { out } = await runOf(sumsGame(["wrong-sum"]), { seeds: "7..7", shrinkTime: 0 });
  expect(readFileSync(join(out, "summary.md"), "utf8")).toContain(
    "> add 13\n(it fails here; the case has 2 more commands)",
  );
});

test("each text can be read back from the rows of their diff", () => {
  const text = fc.array(fc.stringMatching(/^[abc] [012]$/), { minLength: 1 }).map((lines) => lines.join("\n"));
  const readsBack = (...texts: string[]) => {
    const rows = rowsOf(texts[0], texts[1]);
    expect([0, 1].map((side) => rows.flatMap(({ sides }) => sides[side] ?? []).join("\n"))).toEqual(texts);
  };
  fc.assert(fc.property(text, text, readsBack), { seed: 1, numRuns: 500 });
});

inChromium("the evidence", () => {
  test.for([{}, PHONE])("a mark far into a line is in view on both sides", async (size) => {
    const page = await open((await runWith(LONG[0], LONG[1])).out, "#finding=1", size);
    expect([await page.texts("mark"), await page.inView("mark")]).toEqual([
      ["LEFT", "SIDE"],
      [true, true],
    ]);
    await page.locator(".fold").first().click();
    expect(await page.texts(".changed")).toEqual(Array(2).fill(expect.stringContaining("x".repeat(300))));
  });

  test("lookalikes get their code points, and of two swapped lines the same one is marked on both sides", async () => {
    const accents = await open((await runWith("caf\u00e9", "cafe\u0301")).out);
    expect((await accents.texts(".line .remark")).map((text) => text.trim())).toEqual([
      "U+00E9 against U+0065 U+0301",
      "U+0065 U+0301 against U+00E9",
    ]);
    const normalize = (frame: string) => frame.replace(/\[\d\]/g, "");
    const [left, right] = await (await open((await runWith(["x", "y"], ["y", "x"], { normalize })).out)).texts("mark");
    expect([left, left]).toEqual([right, expect.stringMatching(/^result: "[xy]"$/)]);
  });

  test.for([{}, PHONE])(
    "in 50 steps, the present step and the failing one stay in view, and the step is whole",
    async (size) => {
      const script = Array.from({ length: 50 }, (_, i) => ({
        n: i + 1,
        note: "long ".repeat(30),
        end: `end ${i + 1}`,
      }));
      const engine = (wrongAt) => ({ start: () => ({}), step: (_, { n }) => n === wrongAt });
      const game = { generate: () => ({ script }), engines: { a: engine(0), b: engine(25) } };
      const page = await open(
        (await runOf(game, { seeds: 1, shrinkTime: 0 })).out,
        "#finding=1&view=original&step=50",
        size,
      );
      for (let step = 50; step > 0; step--) {
        const seen = await page.inView(".steps [aria-current=true], .steps .fails");
        expect(seen, `step ${step}`).toEqual(step === 25 ? [true] : [true, true]);
        if (step % 10 === 0) expect((await page.texts(".whole-step"))[0]).toContain(`end ${step}`);
        await page.keyboard.press("ArrowLeft");
      }
    },
  );

  test("a rule is rendered, and a user's HTML in one stays text, on the page and in Markdown", async () => {
    const hostile = '<img src="x"> ![a](http://localhost/a.png) [b](javascript:x)\n\n```\nopen';
    const rules = () => [
      { id: "R-1", text: RULE },
      { id: "R-2", text: hostile },
    ];
    const page = await open((await runWith(1, 2, { rules })).out, "", PHONE);
    await page.getByText("R-2").click();
    expect(await page.texts(".rule-text li, .rule-text p code")).toEqual([
      "token",
      "left of its marker;",
      "or at the end.",
    ]);
    expect([(await page.texts(".rule-text"))[1], await page.locator(".rule-text :is(img, a)").count()]).toEqual([
      expect.stringContaining('<img src="x">'),
      0,
    ]);
    const table = await page
      .locator(".rule-text .scroll")
      .first()
      .evaluate((box) => box.scrollWidth > box.clientWidth);
    expect([table, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([true, 390]);

    await page.getByText("Copy as Markdown").click();
    const html = new MarkdownIt({ html: true }).render(await page.copied());
    expect(html).toMatch(/<code>token<\/code>.*<li>or at the end.*<table>.*<code class="language-sh">.* replay /s);
    expect(html).not.toMatch(/<img|<a /);
  });

  test("a large group's Markdown keeps its last step, its diff and its replay command", async () => {
    const render = { setup: () => Array(900).fill("a line of the `setup`"), frame: () => ({}) };
    const generate = () => ({ setup: 0, script: Array.from({ length: 300 }, (_, i) => `step ${i + 1}`) });
    const engine = (end) => ({ start: () => ({}), step: (_, step) => (step === "step 300" ? end : 0) });
    const game = { generate, render, engines: { a: engine("left"), b: engine("right") } };
    const page = await open((await runOf(game, { seeds: 1, shrinkTime: 0 })).out);
    await page.getByText("Copy as Markdown").click();
    const blocks = new MarkdownIt().parse(await page.copied(), {}).filter(({ type }) => type === "fence");
    expect(blocks[0].content).toMatch(/`setup`.*more lines.*> step 300\n.*-result: "left"\n\+result: "right"/s);
    expect(blocks[1].content).toMatch(/ replay .*step 300/);
    expect(await page.copied()).not.toContain("&#");
  });
});
