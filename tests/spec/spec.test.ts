import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { filesIn } from "../../harness/files/cases.js";
import { caseFile } from "../../harness/files/schemas.js";
import { cardsIn, STOCK_FOLDER } from "../../spellgrid/card-folder.js";
import spellGrid from "../../spellgrid/game.js";
import { ENGINE_NAMES, engine, fileWith, ROOT, readJson } from "../support/cli.js";
import { optionsFor, range } from "../support/rig.js";

const page = readFileSync(join(ROOT, "docs/spec/examples.md"), "utf8");
const examples = [...page.matchAll(/^## (.*?)\n.*?```json\n(.*?)```\s+```text\n(.*?)```/gms)].map((match) =>
  match.slice(1),
);

test("every worked example is read", () => {
  expect(examples).toHaveLength(page.match(/^## /gm).length);
});

describe.each(ENGINE_NAMES)("on spellgrid-%s", (side) => {
  test.each(examples)("%s", async (_, level, transcript) => {
    const { stdout } = await engine(side, ["play", fileWith(level)], transcript.match(/(?<=^> ).*/gm).join("\n"));
    expect(stdout.slice(stdout.indexOf("\n\n") + 2)).toBe(transcript);
  });

  test("a case file plays its script, and then standard input", async () => {
    const [, level, transcript] = examples.find(([, , text]) => text.match(/^> /gm).length > 1);
    const lines = transcript.match(/(?<=^> ).*/gm);
    const before = [{ setup: null }, { setup: {}, script: ["end"] }];
    const stored = { format: 1, setup: JSON.parse(level), script: lines.slice(0, -1), before, origin: { seed: 17 } };
    const { stdout } = await engine(side, ["play", fileWith(`\uFEFF${JSON.stringify(stored)}\r\n`)], lines.at(-1));
    expect(stdout.slice(stdout.indexOf("\n\n") + 2)).toBe(transcript);
  });

  test.each([
    ["setup.seed", { setup: { seed: 0 }, script: [] }],
    ["script[1]", { setup: {}, script: ["end", 1] }],
    ["before", { setup: {}, before: [1] }],
  ])("a case file with a bad %s is refused", async (field, stored) => {
    const file = fileWith(JSON.stringify(stored));
    const { stdout, stderr, exitCode } = await engine(side, ["play", file], "");
    expect([stdout, exitCode]).toEqual(["", 2]);
    expect(stderr).toContain(file);
    expect(stderr).toContain(field);
  });
});

describe("the schemas", () => {
  const ajv = new Ajv({ schemas: filesIn(join(ROOT, "docs/spec/schemas"), ".json").map((file) => readJson(file)) });
  const fits = (schema: string) => (value) => ajv.validate(`${schema}.schema.json`, value);

  test("take every stock card, level, regression case and valid generated case", () => {
    const generated = range(200)
      .map((seed) => spellGrid.generate(seed, optionsFor()))
      .filter(({ invalid }) => !invalid);
    const read = (dir: string) => filesIn(join(ROOT, dir), ".json").map((file) => readJson(file));
    const refused = (schema: string, values) =>
      values.filter((value) => !fits(schema)(JSON.parse(JSON.stringify(value))));
    expect(refused("card", [...cardsIn(STOCK_FOLDER).values()])).toEqual([]);
    expect(refused("level", [...read("levels"), ...generated.map(({ setup }) => setup)])).toEqual([]);
    expect(refused("case", [...read("tests/regressions"), ...generated.map((one) => ({ format: 1, ...one }))])).toEqual(
      [],
    );
  });

  // If this fails, "npx vitest run tests/spec -u" writes the file again.
  test("have a case schema that is made from the code that reads cases", async () => {
    const made = {
      ...z.toJSONSchema(caseFile, { target: "draft-7", io: "input" }),
      $id: "case.schema.json",
      title: "diffrig case",
    };
    await expect(`${JSON.stringify(made, null, 2)}\n`).toMatchFileSnapshot(
      join(ROOT, "docs/spec/schemas/case.schema.json"),
    );
  });

  test.each([
    ["card", { ...cardsIn(STOCK_FOLDER).get("Wisp"), health: 0 }],
    ["card", { ...cardsIn(STOCK_FOLDER).get("Fireball"), attack: 1 }],
    ["level", { grid: ["Rock"] }],
    ["level", { seed: null }],
    ["case", { format: 1 }],
    ["case", { format: 2, setup: {}, script: [] }],
  ])("refuse the %s %j", (schema, value) => {
    expect(fits(schema)(value)).toBe(false);
  });
});
