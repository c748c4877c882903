// The reports of SpellGrid's runs, and the commands that they give.
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { blankPage, inChromium, open, PHONE } from "../../support/browser.js";
import { fileWith, folder, ROOT, run, sums } from "../../support/cli.js";
import { Project } from "../../support/project.js";

const NAME = "</script><b>```&";
let out: string;

// Every seed but the 23rd, which fills the heat map, is the stale token with a hostile name.
beforeAll(async () => {
  const card = { name: NAME, type: "minion", cost: 1, attack: 1, health: 9, split: 0, text: [] };
  const setup = {
    grid: [`BABA IS YOU${" .".repeat(40)}`, `baba . .${" .".repeat(40)}`],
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

inChromium("the page", () => {
  test("the page needs no network, keeps a hostile name as text, and says what ran", async () => {
    const page = await open(out);
    expect([page.requested.length, await page.locator("b").count()]).toEqual([1, 0]);
    expect((await page.texts(".pane"))[0]).toContain(NAME);
    expect(await page.locator("header").innerText()).toMatch(
      /Red.*Started.*22\.\.24.*after the last case.*Canary.*First diverging seed\s+22.*engine-a.*engine-b/is,
    );
    expect(await page.texts(".rule summary")).toContain("SEQ-7");
  });

  test("it opens at the difference, steps by keyboard, and Back returns", async () => {
    const page = await open(out);
    const frame = () => page.texts(".frame").then(([text]) => text);
    expect(await page.texts(".grid .piece")).toEqual(Array(2).fill(["BABA", "IS", "YOU", "baba", "#4"]).flat());
    await page.getByLabel("Previous step").press("ArrowLeft");
    await expect.poll(frame).toMatch(/^> right/);
    await page.goBack();
    await expect.poll(frame).toMatch(/^> destroy/);
  });

  test("a link opens another member's original case at a step", async () => {
    const page = await open(out, "#finding=24&view=original&step=1");
    expect((await page.texts(".frame"))[0]).toMatch(/^> right/);
    expect((await page.texts(".viewer .command"))[0]).toContain(`replay ${out}/24/original.json`);
  });

  test("every printed command works at the project's root, for a run in a subfolder and a report that has moved", {
    tags: "slow",
  }, async () => {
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
    expect(fenced(await page.copied())).toEqual(fenced(readFileSync(join(moved, "summary.md"), "utf8")));
    expect(await exitsOf(fenced(await page.copied()))).toEqual([1, 0]);
    const commands = [];
    for (const button of await page.locator(".group [data-copy]").all())
      commands.push(await button.click().then(() => page.copied()));
    expect(await exitsOf(commands)).toEqual([1, 0, 0]);
    expect((await night("2030-01-03")).stdout).toContain("Nothing new; 1 known divergence");
  });

  test("on a phone, a wide grid keeps its shape and the heat map its labels", async () => {
    const page = await open(out, "#finding=22&view=original", PHONE);
    const heights = await page
      .locator(".setup span")
      .evaluateAll((all) => all.slice(0, 3).map((one) => one.offsetHeight));
    expect([new Set(heights).size, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([1, 390]);
    await page.getByLabel("Heat map").evaluate((map) => {
      map.scrollIntoView();
      map.scrollTo(300, 400);
    });
    for (const labels of [".heat [scope=row]", ".heat [scope=col] span"])
      expect((await page.inView(labels)).filter(Boolean).length, labels).toBeGreaterThan(10);
  });

  test("a tab is shown", async () => {
    expect(await (await open((await run(...sums("tab"), "--seeds", "7..7")).out)).texts("mark")).toEqual(["→"]);
  });

  test("the heat map has what fired, what did not, and what cannot", async () => {
    const page = await open(out, "", { ready: ".heat" });
    const titleOf = (pair: string) => page.locator(`td[title^="${pair}:"]`).getAttribute("title");
    expect(await Promise.all(["step + you", "melt + sink", "battlecry + push"].map(titleOf))).toEqual([
      expect.stringMatching(/\d+ commands?$/),
      expect.stringContaining("not reached"),
      expect.stringContaining("impossible"),
    ]);
  });

  test("the JUnit report is well-formed XML with one failure", async () => {
    const failures = await (await blankPage()).evaluate(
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
