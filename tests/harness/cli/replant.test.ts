import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyEdit } from "../../../harness/engines/patch.js";
import { movedEdits } from "../../../harness/measure/moved-edit.js";
import { Project } from "../../support/project.js";

const EDIT = {
  file: "e.js",
  find: "const healed = Math.min(amount, most - health);",
  replace: "const healed = amount;",
};

test.each([
  ["spacing", "const healed =\n  Math.min( amount, most-health );", "const healed = amount;"],
  [
    "comments",
    "const healed = // at most\n Math.min(amount, /* what is missing now */ most - health);",
    "const healed = // at most\n amount;",
  ],
  ["a new name", "const healed = Math.min(points, most - health);", "const healed = points;"],
  ["a new part", "const healed = Math.min(amount, most - health) * factor;", "const healed = amount * factor;"],
])("an edit follows a change of %s", (_, now, wanted) => {
  const around = (text: string) => `function heal() { log("x");\n${text}\nreturn healed; }`;
  const [{ edit }] = movedEdits(EDIT, "e.js", around(now));
  expect(applyEdit(around(now), edit).patched.replace(/\s/g, "")).toBe(around(wanted).replace(/\s/g, ""));
});

const engineWith = (body: string) => `import { createInterface } from "node:readline";
${body}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, setup } = JSON.parse(line);
  console.log(JSON.stringify({ id, frames: [String(capped(setup))] }));
}`;
const bugWith = (find: string, replace: string) => ({
  description: "d",
  rule: "R-1",
  edits: [{ file: "e.mjs", find, replace }],
  witness: { setup: 50, script: [] },
});

test("bugs that no longer apply are named, and one is carried over only to where its witness shows it", {
  tags: "slow",
}, async () => {
  const project = new Project({
    "g.mjs": `const built = { name: "e", root: ".", code: "dist", bugs: "bugs", entry: "dist/e.mjs" };
      export default { generate: (seed) => ({ setup: seed, script: [] }), engines: { a: "node dist/e.mjs", b: built } };`,
    "dist/e.mjs": engineWith("const capped = (n) => Math.min(n, 10);"),
    "bugs/old/no-cap.bug.json": bugWith("(n) => Math.min(n, 10);", "(n) => n;"),
    "bugs/gone.bug.json": bugWith("while (queue.length > 0) drain();", ""),
  });
  // The text that is most like the old one would make another bug.
  const decoy = "const limit = (n) => Math.min(n, 10) + 0;\nconst tenth = (m) => Math.min(m, 10);";
  project.commit({ "dist/e.mjs": engineWith(`${decoy}\nconst capped = (m) => tenth(m) + 2 * (limit(m) - 10);`) });
  const power = await project.diffrig(["power", "old/no-cap", "gone", "--game", "g.mjs"]);
  expect([power.exitCode, power.stderr]).toEqual([2, expect.stringMatching(/no-cap \(e\).*gone \(e\)/s)]);
  const gone = readFileSync(project.at("bugs/gone.bug.json"), "utf8");

  const { stdout, exitCode } = await project.shell(power.stderr.split("Carry them over: ")[1]);
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/gone does not apply.*Not carried over.*no-cap.*Carried over/s),
  ]);
  expect(readFileSync(project.at("bugs/gone.bug.json"), "utf8")).toBe(gone);
  const replayed = await project.diffrig(["replay", "50", "--game", "g.mjs", "--plant", "old/no-cap"]);
  expect(replayed.stdout).toMatch(/-10\n {2}\+50/);
});
