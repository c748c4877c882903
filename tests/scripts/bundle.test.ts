import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtFile } from "../../harness/files/package.js";
import { folder } from "../support/cli.js";

const importsOf = (file) => readFileSync(builtFile(file), "utf8").match(/(?<=^(import|\} from) "\.\/)[^"]+/gm);

// Each file takes time to load. If this fails after a new `import()`, give that module its layer in scripts/bundle.ts.
test.each([
  ["diffrig.js", 7],
  ["job-thread.js", 4],
  ["host.js", 3],
  ["index.js", 2],
])("%s imports at most %i files", (file, most) => {
  expect(importsOf(file).length).toBeLessThanOrEqual(most);
});

test("a mock of fs during the first call does not stay with the rig", () => {
  const program = `
    import fs from "node:fs";
    import { run } from ${JSON.stringify(builtFile("index.js"))};
    const game = { generate: (n) => n, engines: { a: (n) => n, b: (n) => (n === 99 ? 0 : n) } };
    const { readdirSync } = fs;
    fs.readdirSync = () => [];
    await run({ game, seeds: 3, out: false });
    fs.readdirSync = readdirSync;
    console.log((await run({ game, seeds: 3, out: false, regressions: process.argv[1] })).exitCode);`;
  const kept = folder();
  writeFileSync(join(kept, "large.json"), JSON.stringify({ setup: 99, expect: { frames: ["result: 99"] } }));
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", program, kept]).toString()).toBe("1\n");
});
