import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fileWith, folder, ROOT, run } from "../support/cli.js";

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
    `import game from ${JSON.stringify(join(ROOT, "dist/spellgrid/game.js"))};
     export default { ...game, generate: (seed, options) => seed === 23 ? game.generate(seed, { ...options, mechanics: ["step", "you"] })
       : ${JSON.stringify({ setup, script: ["right", "destroy #1 #2"] })} };`,
    "game.mjs",
  );
  out = folder();
  await run(
    "--game",
    game,
    "--plant",
    "stale-token-position",
    "--seeds",
    "22..24",
    "--keep-going",
    "--shrink-time",
    "0",
    "--out",
    out,
  );
});

test("the Markdown summary keeps a hostile name inside its fence", () => {
  const markdown = readFileSync(join(out, "summary.md"), "utf8");
  expect(markdown).toMatch(/^# diffrig: 2 findings in 1 group/);
  expect(markdown).toContain(NAME);
  expect(markdown.replace(/^````diff\n.*?\n````$/gms, "")).not.toContain("<");
});

describe.runIf(browserPath)("in Chromium", () => {
  let browser;
  let page;
  const requests = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: browserPath });
    page = await browser.newPage();
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(join(out, "report.html")).href);
  });
  afterAll(() => browser.close());
  const shown = (selector: string) => page.locator(`.step:not([hidden]) ${selector}`);

  test("the page needs no network, and a hostile name stays text", async () => {
    expect(requests).toHaveLength(1);
    expect(await page.locator("b").count()).toBe(0);
    expect(await shown(".pane").first().innerText()).toContain(NAME);
  });

  test("it opens at the first difference, draws both sides, and steps through the case", async () => {
    expect(await shown(".note").innerText()).toMatch(/^First difference/);
    expect(await shown("mark.first").count()).toBe(2);
    expect(await shown(".grid td").allInnerTexts()).toEqual(
      Array(2).fill(["BABA", "IS", "YOU", "", "baba", "#4"]).flat(),
    );
    expect(await shown(".row .differs").count()).toBe(4);
    await page.getByLabel("Previous step").click();
    expect(await shown("pre").first().innerText()).toMatch(/^> right/);
    expect(await shown("mark").count()).toBe(0);
    await page.keyboard.press("ArrowLeft");
    expect(await shown("pre").first().innerText()).toMatch(/^Status/);
  });

  test("the heat map tells fired, never and impossible pairs apart", async () => {
    expect(await page.locator('td[title^="step + you"]').getAttribute("style")).toContain("--share");
    expect(await page.locator('td[title^="melt + sink"]').getAttribute("class")).toBe("never");
    expect(await page.locator('td[title^="battlecry + push"]').getAttribute("class")).toBe("impossible");
  });

  test("the JUnit report is well-formed XML with one failure", async () => {
    const failures = await page.evaluate(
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
