// Getting about the page: the address, the keys, the filters and the search.
import { dirname } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { matcherOf } from "../../../harness/reports/page/query.js";
import { inChromium, open } from "../../support/browser.js";
import { DIFFRIG, fileWith, run, sums } from "../../support/cli.js";
import { runOf, sumsGame } from "../../support/games.js";

describe("the search", () => {
  const entry = {
    members: ["17", "edge-3"],
    about: 'Healed by dealDamage, health 170\nplay "Fire Imp"',
    rules: "a `token` stands",
  };
  test.for([
    ["heal", true],
    ["DAMAGE heal", true],
    ["hea", false],
    ["hea*", true],
    ["17", true],
    ["seed 17", true],
    ["edge-3", true],
    ["1", false],
    ["3", false],
    ["170", false],
    ['"170"', true],
    ["“play Fire  Imp”", true],
    ['"Imp Fire"', false],
    ['"a token stands"', true],
    ["token", false],
    ["(", false],
  ])("%s: %s", ([query, found]) => expect(matcherOf(query)(entry)).toBe(found));
});

inChromium("getting about", () => {
  let out: string;
  let ids: string[];
  // "add 13" is in seeds 7, 17 and so on, and is open. "add 17" is in 9, 19 and so on, and is known.
  beforeAll(async () => {
    const known = fileWith([{ reason: "the last one is lost", match: { command: "add 17" } }]);
    const result = await runOf(sumsGame(["wrong-sum", "wrong-last"]), {
      seeds: 110,
      keepGoing: true,
      examineAll: true,
      known,
    });
    [out, ids] = [result.out, result.groups.map(({ id }) => id)];
  });
  const shownIds = (page) => page.locator("details.group:visible").evaluateAll((all) => all.map(({ id }) => id));

  test("an arrow key steps at once, and Back leads to the place before the case", async () => {
    const page = await open(out, "#finding=9");
    await page.locator(`[id="${ids[0]}"] > summary`).click();
    await page.locator(`[id="${ids[0]}"]`).getByText("Original case").click();
    await expect.poll(() => page.texts(".step-bar strong")).toContain("Step 3 of 5");
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    expect(await page.hash()).toContain("view=original&step=4");
    await page.goBack();
    await page.goBack();
    expect([await page.hash(), await page.locator("details.group[open]").getAttribute("id")]).toEqual([
      "#finding=9",
      ids[1],
    ]);

    const fresh = await open(out);
    await fresh.keyboard.press("ArrowLeft");
    expect((await fresh.texts(".steps [aria-current=true]"))[0]).toBe("start");
  });

  test("the copied command replays the finding that is shown", async () => {
    const { out: own } = await run(...sums("wrong-sum"), "--seeds", "7..7");
    const page = await open(own, "#finding=7&view=original");
    await page.getByLabel("Copy: Replay").click();
    const command = (await page.copied()).replace(/^.*? replay /, `node '${DIFFRIG}' replay `);
    const { exitCode, stdout } = await execa("sh", ["-c", command], { cwd: dirname(own), reject: false });
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("diverges at command 3 of 5")]);
  });

  test("a filter and a search outlast a reload", async () => {
    const page = await open(out);
    await page.getByRole("button", { name: "Known (1)" }).click();
    await page.getByLabel("Search the groups").fill('"is lost"');
    await page.reload();
    expect(await shownIds(page)).toEqual([ids[1]]);
    expect([await page.getByLabel("Search the groups").inputValue(), await page.texts("[aria-pressed=true]")]).toEqual([
      '"is lost"',
      ["Known (1)"],
    ]);
  });

  test("the search goes by what a group is about, and by whole seeds", async () => {
    const page = await open(out);
    const found = [];
    for (const query of ["replay", "copy", "17", "10", "109", '"add 13"']) {
      await page.getByLabel("Search the groups").fill(query);
      found.push(await shownIds(page));
    }
    expect(found).toEqual([[], [], [ids[0]], [], [ids[1]], [ids[0]]]);
  });

  test("the members are in the order of their seeds, and the link to the first always leads there", async () => {
    const page = await open(out, "#filter=known");
    for (let click = 0; click < 2; click++) {
      await page.locator("dd a").click();
      await expect.poll(() => page.evaluate(() => document.activeElement.parentElement.id)).toBe(ids[0]);
      expect(await page.locator(`[id="${ids[0]}"] select`).inputValue()).toBe("7");
      await page.locator(`[id="${ids[0]}"] select`).selectOption("27");
    }
    const options = await page.locator(`[id="${ids[0]}"] option`).allTextContents();
    expect(options.map((text) => Number.parseInt(text, 10))).toEqual([7, 17, 27, 37, 47, 57, 67, 77, 87, 97, 107]);
  });

  test.for([
    ["#group=abc123", "no group abc123", 0],
    ["#finding=8", "no finding 8", 0],
    ["#finding=7&step=99", "no step 99", 1],
  ])("the link %s gets a note", async ([hash, note, opened]) => {
    const page = await open(out, hash, { ready: "#lost" });
    expect([(await page.texts("#lost"))[0], await page.locator("details.group[open]").count()]).toEqual([
      expect.stringContaining(note),
      opened,
    ]);
    expect(await page.inView("#lost")).toEqual([true]);
  });
});
