import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { builtSpec } from "../../harness/engines/spec.js";
import { cardsIn, STOCK_FOLDER } from "../../spellgrid/card-folder.js";
import { ENGINES } from "../../spellgrid/engines.js";
import { cardText } from "../../spellgrid/english.js";
import { diffrig, fileWith, folder, readJson } from "../support/cli.js";

describe("cards", () => {
  const catalog = readFileSync(join(import.meta.dirname, "card-texts.txt"), "utf8")
    .trim()
    .split("\n");

  test.each(catalog.map((line) => /^(.*?): ?(.*)/.exec(line).slice(1)))("%s reads as in the catalog", (name, text) => {
    expect(cardText(cardsIn(STOCK_FOLDER).get(name))).toBe(text);
  });

  // Of 18 combinations, 6 are of a card with itself, and the Gnome and the Hoarder share their top half: 10 change
  // the text. Each of the 8 between the Wisp and another leaves a trigger or an effect alone.
  test("counts the combinations of a folder, and prints the assembled cards", async () => {
    const dir = folder();
    for (const name of ["Wisp", "Leper Gnome", "Loot Hoarder"])
      fileWith(cardsIn(STOCK_FOLDER).get(name), `${name}.json`, dir);
    const { stdout } = await diffrig("cards", dir);
    expect(stdout).toContain("Leper Gnome (cost 1, 1/1): Deathrattle: Deal 2 damage to the enemy hero.");
    expect(stdout).toContain("Leper Gnome with the bottom of Loot Hoarder: Deathrattle: Draw a card.");
    expect(stdout).toContain(
      "Of 18 combinations of base, donor and half, 10 change the text, and 8 of those are ill formed.",
    );
  });
});

test("import keke writes cases that replay and solve, and says what it skipped", async () => {
  const ascii = "_____\n_B12_\n_F13_\n_K17_\n_b.f_\n_____";
  const levels = [
    { id: 1, name: null, author: "A. Maker", ascii, solution: "rR" },
    { id: "2", ascii: ascii.replace("f", "?") },
    { id: 3, ascii: `${ascii}_` },
    { id: "../4", ascii },
    { id: 5, ascii, solution: "x" },
  ];
  const out = folder();
  const { stdout } = await diffrig("import", "keke", fileWith({ levels }), "--out", out);
  expect(stdout).toMatch(
    /level 2: ascii: "\?" is no tile.*level 3: .*differ in length.*level \.\.\/4: id: .*level 5: solution: "x".*Wrote 1 case .*skipped 4/s,
  );
  expect(readJson(out, "1.json")).toMatchObject({
    setup: { grid: ["BABA IS YOU", "FLAG IS WIN", "KEKE IS MOVE", "baba . flag"] },
    script: ["right", "right"],
    origin: { source: "Keke level 1, by A. Maker" },
  });
  expect((await diffrig("replay", join(out, "1.json"))).exitCode).toBe(0);
  expect((await diffrig("solve", join(out, "1.json"))).stdout).toContain("Solved in 2 commands");
});

test("conform names the rules that an engine breaks", async () => {
  const { command } = await builtSpec(ENGINES.b, ["stale-token-position"]);
  const { stdout, exitCode } = await diffrig("conform", command, "--only", "SEQ");
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/Broken rules:\n {2}SEQ-7: \d+ of/);
  expect((await diffrig("conform", command, "--only", "STEP-2")).exitCode).toBe(0);
});
