import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { withImports } from "../../../harness/engines/fingerprint.js";
import { loadGame } from "../../../harness/engines/game-module.js";
import { applyEdit } from "../../../harness/engines/patch.js";
import { shrink } from "../../../spellgrid/index.js";
import { folder } from "../../support/cli.js";
import { runOf } from "../../support/games.js";

const SHARED = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  "src/one.ts": 'import "./two.js"; export enum Count { one = 1 }',
  "src/two.ts": "export {};",
  "node_modules/only-import/package.json": '{ "type": "module", "exports": { ".": { "import": "./main.js" } } }',
  "node_modules/only-import/main.js": "export const one = 1;",
  "one.cjs": "module.exports = 1;",
  "one.json": "1",
  "src/live.ts": "export let count = 0; export const raise = () => { count++; };",
  "src/place.ts": "export const folder = __dirname; export const found = require.resolve('./pair.js');",
  "src/computed.ts": "export const load = (name) => require(name), find = (name) => require(require.resolve(name));",
  "src/patch.ts": "Object.assign(Math, { patched: 1 });",
  "src/circle.ts": 'import { url } from "../game.js"; export const early = url();',
  "src/pair.ts": "export const one = 1;",
  "src/pair.js": "export const one = 0;",
};

function project(files: Record<string, string>) {
  const dir = folder();
  for (const [name, text] of Object.entries({ ...SHARED, ...files })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

describe.each(["commonjs", "module"])("a TypeScript game in a package of the type %s", (type) => {
  test.each([
    ["import.meta as a whole", "const { url } = import.meta;", 'Number(url.endsWith("game.ts"))'],
    ["its name in a string", "", 'Number("import.meta.url".length === 15)'],
    ["__dirname", "", 'Number(__dirname === import.meta.dirname && __filename.endsWith("game.ts"))'],
    ["require", "", 'require("./one.cjs")'],
    ["a top-level await", "", "await Promise.resolve(1)"],
    ["a path of its tsconfig", 'import { Count } from "@/one";', "Count.one"],
    ["a package that exports only import", 'import { one } from "only-import";', "one"],
    ["a variable that another module changes", 'import { count, raise } from "./src/live.js"; raise();', "count"],
    [
      "a standard decorator",
      "const plus = (method) => () => method() + 1; class Box { @plus get() { return 0; } accessor size = 0; }",
      "new Box().get()",
    ],
    ["a TypeScript file with a stale JavaScript twin", 'import { one } from "./src/pair";', "one"],
    [
      "the place of an imported file",
      'import { folder, found } from "./src/place.js";',
      'Number(folder === __dirname + "/src" && found === folder + "/pair.js")',
    ],
    [
      "its own __dirname and require",
      `#!/usr/bin/env node
       import { createRequire } from "node:module";
       const require = createRequire(import.meta.url), __dirname = "./one.cjs";`,
      "require(__dirname)",
    ],
    ["a computed require", 'import { find } from "./src/computed.js";', 'find("../one.cjs")'],
    [
      "a function as text",
      "function one() { const inner = () => 1; return inner(); }",
      'Function("return " + one)()()',
    ],
    ["an import for its side effect", 'import "./src/patch.js";', "Math.patched"],
    [
      "its URL in a circle of imports",
      'import { early } from "./src/circle.js"; export function url() { return import.meta.url; }',
      'Number(early.endsWith("game.ts"))',
    ],
    ["an old-style cast", "", "<number>1"],
  ])("can use %s", async (_, imports, one) => {
    const source = `${imports} const version: number = 6 + ${one}; export default { version, generate() {} };`;
    const dir = project({ "package.json": JSON.stringify({ type, sideEffects: false }), "game.ts": source });
    expect((await loadGame(join(dir, "game.ts"))).game.version).toBe(7);
  });
});

test("CommonJS as tsc writes it runs", async () => {
  const source = `Object.defineProperty(exports, "__esModule", { value: true });
    exports.default = { generate: (seed) => ({ setup: seed }), engines: { a: (n) => n, b: (n) => n + 0 } };`;
  const file = join(project({ "game.cjs": source }), "game.cjs");
  expect(await runOf(file, { seeds: 5 })).toMatchObject({ exitCode: 0, compared: 5 });
});

const TYPED = `interface Counter {
  n: number;
}

function doubled(n: number): number {
  if (n > 6) return 0;
  return 2 * n;
}
const crashing = { start: (): Counter => ({ n: 0 }), step() {}, show() { throw new RangeError(__dirname.slice(0, 0)); } };

export default {
  generate: (_: number, { random }) => ({ setup: random.int(0, 9), script: [] }),
  engines: { a: (n: number) => n + n, b: process.env.CRASHING ? crashing : (n: number) => doubled(n) },
};`;

test("a crash's stack and the suspects point to the lines of the TypeScript file", async () => {
  const game = join(project({ "game.ts": TYPED }), "game.ts");
  const { diagnosis } = await shrink({ game, case: { setup: 8, script: [] }, out: false, suspects: true });
  expect(diagnosis.suspects.find(({ engine }) => engine === "engine-b")).toMatchObject({
    name: "doubled",
    file: "game.ts",
    line: 6,
    lines: [5, 8],
  });
  const crashes = join(project({ "game.ts": TYPED.replace("process.env.CRASHING", "true") }), "game.ts");
  expect((await runOf(crashes, { seeds: 1, shrinkTime: 0 })).groups[0].exhibit.b.stderr).toContain(`${crashes}:9:`);
});

// One write takes the whole of a long reply only while the pipe blocks.
const WRITES_DIRECTLY = `import { write } from "node:fs";
import { promisify } from "node:util";
import { createInterface } from "node:readline";
function doubled(n) {
  if (n === 8) return 0;
  return n + n;
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, setup } = JSON.parse(line);
  const padding = " ".repeat(setup === 8 ? 4_000_000 : 0);
  const reply = padding + JSON.stringify({ id, frames: ["result: " + doubled(setup)] }) + "\\n";
  if ((await promisify(write)(1, reply)).bytesWritten !== reply.length) process.exit(1);
}`;

test("looking for suspects leaves a program's output as it was", async () => {
  const dir = project({
    "engine.mjs": WRITES_DIRECTLY,
    "game.mjs": `export default {
      generate: (seed) => seed % 10,
      engines: { a: (n) => n + n, b: "node engine.mjs" },
    };`,
  });
  const game = join(dir, "game.mjs");
  const { diagnosis } = await shrink({ game, case: { setup: 8, script: [] }, out: false, suspects: true });
  expect(diagnosis.suspects.filter(({ engine }) => engine === "engine-b").map(({ name }) => name)).toContain("doubled");
});

test("a module that does not parse is refused with its name and line", async () => {
  await expect(loadGame(join(project({ "game.ts": "\nexport default {;" }), "game.ts"))).rejects.toThrow(
    /game\.ts: cannot be compiled.*game\.ts:2/s,
  );
});

test.each([
  ['import { cuont } from "./src/live.js"; export default { generate: () => cuont };', /No matching export.*"cuont"/],
  ['import { load } from "./src/computed.js"; load("./one.cjs");', /pass a computed name through require\.resolve/],
  ["export const game = { generate() {} };", /its default export must be a Game/],
])("%s is refused", async (source, message) => {
  await expect(loadGame(join(project({ "game.ts": source }), "game.ts"))).rejects.toThrow(message);
});

test("a .cts game can require its parts and set module.exports", async () => {
  const source = 'const { one } = require("./src/pair.ts"); module.exports = { version: 6 + one, generate() {} };';
  expect((await loadGame(join(project({ "game.cts": source }), "game.cts"))).game.version).toBe(7);
});

describe("the files of a module", () => {
  const filesOf = async (source: string) => {
    const dir = project({ "game.ts": source });
    return (await withImports([join(dir, "game.ts")])).slice(1).map((file) => relative(dir, file));
  };

  test.each([
    ['import "@/one";', ["src/one.ts", "src/two.ts"]],
    ['import {\n  one,\n}\nfrom\n"only-import"; one;', ["node_modules/only-import/main.js"]],
    ['export const later = () => import("./one.cjs");', ["one.cjs"]],
    ['import one from "./one.json" with { type: "json" }; one;', ["one.json"]],
    [
      'import { createRequire } from "node:module"; const require = createRequire(import.meta.url); require("./one.cjs");',
      ["one.cjs"],
    ],
    [
      'import { absent } from "./src/two.js"; import "not-installed"; import "./one.cjs"; absent;',
      ["src/two.ts", "one.cjs"],
    ],
    ['const load=module.createRequire(import.meta.url); load("./one.cjs");', ["one.cjs"]],
    ['const require: NodeRequire = createRequire(import.meta.url); require("./one.cjs");', ["one.cjs"]],
    ['createRequire(import.meta.url)("./one.cjs");', ["one.cjs"]],
    ['import "./src/pair";', ["src/pair.ts"]],
    ['// import "./one.cjs";', []],
  ])("%j has %j", async (source, files) => {
    expect(await filesOf(source)).toEqual(files);
  });

  test("a shell script has the program that it starts, with its imports, but not its log", async () => {
    const dir = project({
      "run.sh": "exec node main.cjs 2>> err.log",
      "main.cjs": 'require("./one.cjs");',
      "err.log": "",
    });
    const files = await withImports([join(dir, "run.sh")]);
    expect(files.map((file) => relative(dir, file))).toEqual(["run.sh", "main.cjs", "one.cjs"]);
  });
});

test("a planted bug's edit applies only where its text stands exactly once", () => {
  const edit = { file: "", find: "depth >= 32", replace: "depth > 32" };
  expect(applyEdit("if (depth >= 32) stop();", edit)).toEqual({ patched: "if (depth > 32) stop();" });
  expect(applyEdit("if (depth  >= 32) stop();", edit).problem).toContain("is gone");
  expect(applyEdit("depth >= 32 || depth >= 32", edit).problem).toContain("2 places");
});
