import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { allCardsIn, STOCK_FOLDER } from "../spellgrid/card-folder.js";
import { ENGINE_NAMES, folder, ROOT } from "./support/cli.js";

test.each(ENGINE_NAMES)("no stock card's name stands in engine-%s's source", (side) => {
  const source = join(ROOT, `engine-${side}/src`);
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  // Those two cards are named after the rules that they bring.
  const cards = [...allCardsIn(STOCK_FOLDER).keys()].filter((name) => name !== "Silence" && name !== "Windfury");
  const names = RegExp(`\\b(${cards.map((name) => name.replace(/\W/g, ".")).join("|")})\\b`);
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => names.test(readFileSync(join(source, file), "utf8")))).toEqual([]);
});

// With a compiler that it does not know, dependency-cruiser reads no module and passes.
test("the import rules refuse each forbidden import", async () => {
  const cwd = folder();
  cpSync(join(ROOT, ".dependency-cruiser.cjs"), join(cwd, ".dependency-cruiser.cjs"));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const imports = {
    "engine-a": "engine-b",
    "engine-b": "generators",
    generators: "engine-a",
    harness: "generators",
    spellgrid: "spellgrid",
  };
  for (const [from, to] of Object.entries(imports)) {
    cpSync(folder(), join(cwd, from), { recursive: true });
    // The last pair is a cycle of type imports.
    const other = from === to ? "y" : "x";
    writeFileSync(join(cwd, from, "x.ts"), `import type { X } from "../${to}/${other}.js";\nexport type Y = X;\n`);
    if (from === to) writeFileSync(join(cwd, from, "y.ts"), 'import type { Y } from "./x.js";\nexport type X = Y;\n');
  }
  const { stdout } = await execa("depcruise", [...Object.keys(imports), "--output-type", "json"], {
    cwd,
    preferLocal: true,
    reject: false,
  });
  const blamed = new Set(JSON.parse(stdout).summary.violations.map(({ from }) => from.split("/")[0]));
  expect([...blamed].sort()).toEqual(Object.keys(imports).sort());
});
