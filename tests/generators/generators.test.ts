import { beforeAll, describe, expect, test } from "vitest";
import { GENERATOR_VERSION } from "../../generators/generate.js";
import { MECHANICS } from "../../generators/registry.js";
import { Counter, reachReport } from "../../harness/core/tally.js";
import { seedDigests } from "../../scripts/mechanic/digests.js";
import { allCardsIn, STOCK_FOLDER } from "../../spellgrid/card-folder.js";
import { cardText } from "../../spellgrid/english.js";
import spellGrid from "../../spellgrid/game.js";
import { reach } from "../../spellgrid/reach.js";
import { SHRINK_PASSES, VARIATIONS } from "../../spellgrid/shrink/passes.js";
import { engineCommand } from "../support/cli.js";
import { answersOf, optionsFor, range } from "../support/rig.js";

const ENGINE = `${engineCommand("b")} batch`;
const casesOf = (seeds: number, options = optionsFor()) =>
  range(seeds).map((seed) => spellGrid.generate(seed, options));

// If this fails, raise GENERATOR_VERSION; the new version then gets a snapshot of its own.
test("seeds give the cases of this generator version", async () => {
  await expect(seedDigests()).toMatchFileSnapshot(`seeds-v${GENERATOR_VERSION}.txt`);
});

test("a case depends on no case before it", () => {
  expect(
    range(50)
      .toReversed()
      .map((seed) => spellGrid.generate(seed, optionsFor()))
      .toReversed(),
  ).toEqual(casesOf(50));
});

test("every stock card that a mechanic names exists", () => {
  expect(MECHANICS.flatMap(({ stock = [] }) => stock).filter((name) => !allCardsIn(STOCK_FOLDER).has(name))).toEqual(
    [],
  );
});

test("--only core uses nothing of the widened game", () => {
  const terms = MECHANICS.filter(({ groups }) => !groups.includes("core")).flatMap(({ english = {} }) =>
    Object.values(english).flatMap(Object.keys),
  );
  const fields = terms.filter((term) => !["minions", "count", "random"].includes(term)).join("|");
  // Those three are core words too; `of` stands in every random pick.
  const widened = RegExp(
    `"(${fields}|power|drafted|action|random\\\\?":\\d+,.of)\\\\?"|\\b(MOVE|HAS|WEAK|OPEN|SHUT)\\b|(?<![:\\w])\\w+:(up|down|left|right)\\b(?!:)|"power `,
  );
  const using = (only) => casesOf(600, optionsFor(only)).flatMap((one) => widened.exec(JSON.stringify(one))?.[0] ?? []);
  expect(using(["core"])).toEqual([]);
  expect(using(["widened-cards"]).length).toBeGreaterThan(0);
});

test("the old groups use nothing of combat, the five later words or the original movement", () => {
  const later =
    /"combat"|"gridRules"|"(freeze|silence|giveKeyword|defender|frozen)\\?"|"attack [#h\\]|\b(FLOAT|SHIFT|FALL|LONELY)\b|[ +]ON[ +:]\W*[A-Z]{3,}\b/;
  const using = (only) => casesOf(400, optionsFor(only)).flatMap((one) => later.exec(JSON.stringify(one))?.[0] ?? []);
  expect(using(["core", "widened-cards", "widened-grid"])).toEqual([]);
  expect(using(["combat"]).length).toBeGreaterThan(0);
});

test.each(["weak", "heal", "freeze"])("a seed that does not switch %s on is the same without that mechanic", (name) => {
  const [all, without] = [optionsFor(), optionsFor(undefined, [name])].map((options) => casesOf(200, options));
  const unchanged = all.filter((one, i) => JSON.stringify(one) === JSON.stringify(without[i]));
  expect(unchanged.length).toBeGreaterThanOrEqual(0.35 * all.length);
  expect(unchanged.length).toBeLessThan(all.length);
});

test("--focus keeps a mechanic on in every seed", () => {
  const hasIt = ({ setup, invalid }) => invalid || !setup.grid || setup.gridRules === "original";
  expect(
    casesOf(100, { ...optionsFor(undefined, ["limits", "thing-limit"]), focus: ["original-rules"] }).filter(
      (one) => !hasIt(one),
    ),
  ).toEqual([]);
  expect(casesOf(100).every(hasIt)).toBe(false);
});

test("--size max goes to the spec's limits", () => {
  const levels = casesOf(6, { ...optionsFor(undefined, ["invalid-level"]), size: "max" }).map(({ setup }) => setup);
  const most = (measure) => Math.max(...levels.map((level) => measure(level) ?? 0));
  expect([most(({ grid }) => grid?.length), most(({ players }) => players?.[0].deck?.length)]).toEqual([64, 100]);
  expect(most(({ cards }) => cards?.length)).toBeGreaterThan(980);
});

test("a level never has more than 7 minions a side, even when the forecast has lost sight of some", () => {
  const { minions } = spellGrid.generate(14247, optionsFor()).setup;
  expect(minions.filter(({ player }) => !player)).toHaveLength(7);
});

test("each mechanic alone makes valid cases", async () => {
  const cases = MECHANICS.flatMap(({ name }) => casesOf(12, optionsFor([name]))).filter(({ invalid }) => !invalid);
  expect((await answersOf(ENGINE, cases)).filter((answer) => !answer.frames)).toEqual([]);
});

describe("over 1,500 seeds", () => {
  const cases = casesOf(1500);
  let answers;
  let report;
  beforeAll(async () => {
    answers = await answersOf(ENGINE, cases);
    const counter = new Counter();
    for (const [i, one] of cases.entries()) counter.add(reach.observe(one, answers[i]));
    report = reachReport(spellGrid, Object.fromEntries(counter.counts));
  });

  test("only a level that is marked may be refused", () => {
    expect(cases.filter(({ invalid }, i) => !invalid && !answers[i].frames)).toEqual([]);
  });

  test("every mechanic, event and error is reached, and no impossible pair", () => {
    expect(report.never).toEqual({ mechanic: [], event: [], error: [] });
    expect(report.pairs.filter(({ impossible, count }) => impossible && count > 0)).toEqual([]);
  });

  test("under 15% of commands are refused, and under 10% of games end early", () => {
    expect(report.refused / report.commands).toBeLessThan(0.15);
    expect(report.endedEarly / report.cases).toBeLessThan(0.1);
  });

  test("every synthesized card has English", () => {
    const texts = cases
      .slice(0, 300)
      .flatMap(({ setup, invalid }) => (invalid ? [] : (setup.cards ?? []).map(cardText)));
    expect(texts.length).toBeGreaterThan(1000);
    expect(texts.filter((text) => /undefined|\[object/.test(text))).toEqual([]);
  });

  test("shrink passes offer whole cases and leave their input alone, for invalid levels too", { tags: "slow" }, () => {
    const picked = [...cases.keys()].filter((i) => i < 10 || (i < 400 && cases[i].invalid));
    for (const i of picked) {
      const before = JSON.stringify(cases[i]);
      for (const pass of [...SHRINK_PASSES, ...VARIATIONS]) {
        let left = 20;
        for (const candidate of pass({ case: cases[i], frames: answers[i].frames ?? [] })) {
          expect(candidate.setup !== undefined && candidate.script.every((line) => typeof line === "string")).toBe(
            true,
          );
          if (--left === 0) break;
        }
      }
      expect(JSON.stringify(cases[i])).toBe(before);
    }
  });
});
