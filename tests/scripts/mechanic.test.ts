import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { GENERATOR_VERSION } from "../../generators/generate.js";
import { folder, ROOT } from "../support/cli.js";

/** What the command says in a copy of the project from which these texts are taken out. */
async function lacksOf(name: string, cuts: Record<string, RegExp> = {}) {
  const copy = folder();
  for (const own of [
    "package.json",
    "tsconfig.json",
    "tsconfig.base.json",
    "docs",
    "generators",
    "harness",
    "scripts",
    "spellgrid",
    "tests/generators",
  ])
    cpSync(join(ROOT, own), join(copy, own), { recursive: true });
  for (const shared of ["node_modules", "dist", "cards", "engine-a", "engine-b"])
    symlinkSync(join(ROOT, shared), join(copy, shared));
  for (const [file, cut] of Object.entries(cuts))
    writeFileSync(join(copy, file), readFileSync(join(copy, file), "utf8").replace(cut, ""));
  const { stdout, exitCode } = await execa("npm", ["run", "-s", "mechanic", "--", name], { cwd: copy, reject: false });
  return { exitCode, stdout, lacks: stdout.match(/(?<=^LACKS .*\n +)\S.*/gm) };
}

test("a module that the index lacks is named, with the line to add", async () => {
  const { exitCode, lacks } = await lacksOf("Fall", { "generators/mechanics/index.ts": /^export \{ fall \}.*/m });
  const line = 'Add this line to generators/mechanics/index.ts: export { fall } from "./grid/fall.js";';
  expect([exitCode, lacks]).toEqual([1, [line]]);
});

test("the spec's tables, the schema and the generator's version are each missed", { tags: "slow" }, async () => {
  const { lacks, stdout } = await lacksOf("divine-shield", {
    "docs/spec/README.md": /^\| `combat`.*/m,
    "docs/spec/protocol.md": /`Shielded #1`, /,
    "docs/spec/schemas/card.schema.json": /"divineShield", /g,
    [`tests/generators/seeds-v${GENERATOR_VERSION}.txt`]: /^tiny.*/,
  });
  expect(lacks.join("\n")).toMatch(
    /row of combat.*\n.*logs Shielded.*\n.*schemas refuses.*\n.*Raise GENERATOR_VERSION/,
  );
  expect(stdout).toContain("Gaps of divine-shield");
});
