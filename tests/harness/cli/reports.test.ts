import { existsSync, readFileSync, renameSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fileWith, folder, ROOT, run, sums, sumsWith } from "../../support/cli.js";
import { Project } from "../../support/project.js";

const NAME = "</script><b>```&";
const browserPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((dir) => join(dir, "chromium"))
  .find(existsSync);
let out: string;

// Every seed but the 23rd, which is sampled for the heat map, is the stale token with a hostile name.
beforeAll(async () => {
  const card = { name: NAME, type: "minion", cost: 1, attack: 1, health: 9, split: 0, text: [] };
  const setup = {
    grid: ["BABA IS YOU", "baba . ."],
    cards: [card],
    minions: [{ card: "Wisp" }, { card: "Harvest Golem", at: [2, 1] }, { card: NAME }],
  };
  const game = fileWith(
    `import game from ${JSON.stringify(join(ROOT, "dist/bin/game.js"))};
     export default { ...game, generate: (seed, options) => seed === 23 ? game.generate(seed, { ...options, mechanics: ["step", "you"] })
       : ${JSON.stringify({ setup, script: ["right", "destroy #1 #2"] })} };`,
    "game.mjs",
  );
  ({ out } = await run(
    "--game",
    game,
    "--plant",
    "stale-token-position",
    "--seeds",
    "22..24",
    "--keep-going",
    "--shrink-time",
    "0",
  ));
});

test("the Markdown summary keeps a hostile name inside its fence", () => {
  const markdown = readFileSync(join(out, "summary.md"), "utf8");
  expect(markdown).toMatch(/^# diffrig: ❌ Red: 2 findings in 1 group/);
  expect(markdown).toContain(NAME);
  expect(markdown.replace(/^````(diff|sh)\n.*?\n````$/gms, "")).not.toContain("<");
});

// `npm test` must work on a machine with no browser, but says what it left out. In CI these tests fail without one.
const canBrowse = browserPath !== undefined || process.env.CI !== undefined;
if (!canBrowse) process.stderr.write("The report page is NOT tested: there is no chromium on PATH.\n");

describe.runIf(canBrowse)("in Chromium", () => {
  let browser;
  beforeAll(async () => {
    expect(browserPath, "chromium must be on PATH").toBeDefined();
    browser = await chromium.launch({ executablePath: browserPath });
  });
  afterAll(() => browser.close());

  async function open(dir: string, hash = "", options = {}) {
    const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(join(dir, "report.html")).href + hash);
    await page.locator(".pane").first().waitFor();
    return Object.assign(page, { seen: requests });
  }
  const textsOf = (page, selector: string) => page.locator(`details[open] ${selector}`).allInnerTexts();
  const copied = (page) => page.evaluate(() => navigator.clipboard.readText());

  test("the page needs no network, keeps a hostile name as text, and says what ran", async () => {
    const page = await open(out);
    expect([page.seen.length, await page.locator("b").count()]).toEqual([1, 0]);
    expect((await textsOf(page, ".pane"))[0]).toContain(NAME);
    expect(await page.locator("header").innerText()).toMatch(
      /Red.*Started.*22\.\.24.*after the last seed.*Canary.*First diverging seed\s+22.*engine-a.*engine-b/is,
    );
    expect(await textsOf(page, ".rule summary")).toContain("SEQ-7");
  });

  test("it opens at the difference, steps by keyboard, and Back returns", async () => {
    const page = await open(out);
    const frame = () => textsOf(page, ".frame").then(([text]) => text);
    expect(await textsOf(page, ".grid td")).toEqual(Array(2).fill(["BABA", "IS", "YOU", "", "baba", "#4"]).flat());
    await page.getByLabel("Previous step").press("ArrowLeft");
    await expect.poll(frame).toMatch(/^> right/);
    await page.goBack();
    await expect.poll(frame).toMatch(/^> destroy/);
  });

  test("a link opens another member's original case at a step", async () => {
    const page = await open(out, "#finding=24&view=original&step=1");
    expect((await textsOf(page, ".frame"))[0]).toMatch(/^> right/);
    expect((await textsOf(page, ".viewer .command"))[0]).toContain(`replay ${out}/24/original.json`);
  });

  test("every printed command works at the project's root, for a run in a subfolder and a report that has moved", async () => {
    const port = (wrongAt: number) => `import { serve } from "diffrig"; serve((n) => (n === ${wrongAt} ? -1 : n));`;
    const game = "export default { generate: (seed) => seed % 100, engines: { a: (n) => n } };";
    const project = new Project({ "lib/g.mjs": game, "lib/port/e.mjs": port(0) });
    const flags = [
      "--game",
      project.at("lib/g.mjs"),
      "--b",
      `node ${project.at("lib/port/e.mjs")}`,
      "--seeds",
      "20",
      "--no-corpus",
    ];
    const night = (date: string) => project.diffrig(["nightly", "--date", date, ...flags], { cwd: project.at("lib") });
    const exitsOf = async (commands: string[]) =>
      (await Promise.all(commands.map((one) => project.shell(one)))).map(({ exitCode }) => exitCode);
    await night("2030-01-01");
    project.commit({ "lib/port/e.mjs": port(13) });
    const { stdout } = await night("2030-01-02");
    expect(stdout).not.toContain(project.dir);
    expect(await exitsOf(stdout.match(/(?<=^(Replay|Bisect .*?): ).*/gm))).toEqual([1, 0]);

    const moved = join(folder(), "it's 100% moved");
    renameSync(project.at("lib/diffrig-out/nightly-g/2030-01-02"), moved);
    const page = await open(moved);
    await page.getByText("Copy as Markdown").click();
    const fenced = (text: string) => text.match(/(?<=^```sh\n).*/gm);
    expect(fenced(await copied(page))).toEqual(fenced(readFileSync(join(moved, "summary.md"), "utf8")));
    expect(await exitsOf(fenced(await copied(page)))).toEqual([1, 0]);
    const commands = [];
    for (const button of await page.locator("[data-copy]").all())
      commands.push(await button.click().then(() => copied(page)));
    expect(await exitsOf(commands)).toEqual([1, 0, 0]);
    expect((await night("2030-01-03")).stdout).toContain("Nothing new; 1 known divergence");
  });

  test("it fits a phone", async () => {
    const page = await open(out, "", { viewport: { width: 360, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  test("a tab is shown, and the search narrows the groups", async () => {
    const page = await open(
      (await run(...sums("tab", "wrong-last"), "--seeds", "7,9", "--keep-going")).out,
      "#finding=7",
    );
    expect(await textsOf(page, "mark")).toEqual(["→"]);
    await page.getByLabel("Search the groups").fill("add 17");
    expect(await page.locator("details.group:visible summary h2").allInnerTexts()).toEqual([
      expect.stringContaining("last"),
    ]);
  });

  test("a refusal has its detail, a regression its kept output, and a relation its related case", async () => {
    const regressions = folder();
    fileWith({ format: 1, setup: { start: 0 }, script: [], expect: { frames: ["sum 99"] } }, "kept.json", regressions);
    const relation = sumsWith(`relations: [{ name: "never", async check({ case: own }, rerun) {
      await rerun({ ...own, script: ["add 500"] });
      return { index: 0, message: "it never holds" };
    } }]`);
    for (const [flags, shown] of [
      [[...sums("refuse"), "--seeds", "7..7"], /engine-b.*too unlucky/s],
      [[...sums(), "--regressions", regressions], /the kept output.*sum 99/s],
      [[...sums(), ...relation, "--seeds", "1", "--relations", "1"], /the related case.*add 500/s],
    ])
      expect((await textsOf(await open((await run(...flags)).out), ".pane")).join()).toMatch(shown);
  });

  test("the heat map calls no pair never, since it counts only a sample", async () => {
    const page = await open(out);
    expect(await page.locator('td[title^="step + you"]').getAttribute("style")).toContain("--share");
    expect(await page.locator('td[title^="melt + sink"]').getAttribute("title")).toContain("not in this sample");
    expect(await page.locator('td[title^="battlecry + push"]').getAttribute("class")).toBe("impossible");
  });

  test("the JUnit report is well-formed XML with one failure", async () => {
    const failures = await (await browser.newPage()).evaluate(
      (xml) =>
        [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("parsererror, failure")].map((node) => [
          node.tagName,
          node.textContent,
        ]),
      readFileSync(join(out, "junit.xml"), "utf8"),
    );
    expect(failures).toEqual([["failure", expect.stringContaining(NAME)]]);
  });
});
