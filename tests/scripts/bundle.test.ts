import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtFile } from "../../harness/files/package.js";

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
