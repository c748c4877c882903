import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ROOT } from "../../support/cli.js";
import { Project } from "../../support/project.js";

const hasActionlint =
  process.env.CI !== undefined || !(await execa("actionlint", ["--version"], { reject: false })).failed;

test.each([
  ["starter.game.mjs", {}],
  [
    "starter.game.ts",
    { "tsconfig.json": { compilerOptions: { strict: true, noEmit: true, module: "nodenext", types: [] } } },
  ],
])("init writes %s, which runs at once, and finds the bug that its comment offers", async (game, files) => {
  const project = new Project(files);
  const { stdout } = await project.diffrig(["init"]);
  const next = `command ${stdout.split("Next: ")[1]} --seeds 20`;
  expect(await project.shell(next)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("20 seeds agreed") });
  if (game.endsWith("ts")) expect((await project.shell(join(ROOT, "node_modules/.bin/tsc"))).all).toBe("");
  project.write({ [game]: readFileSync(project.at(game), "utf8").replace("sort((x, y) => x - y)", "sort()") });
  expect((await project.diffrig(["run", "--game", game, "--shrink-time", "0"])).exitCode).toBe(1);
  expect(project.git("status", "--porcelain").split("\n")).toEqual(["M .gitignore", "?? .github/", `?? ${game}`]);
});

test("init overwrites nothing, and adds its line to a .gitignore as Windows saves it, once", async () => {
  const mine = { "own.game.js": "mine", ".github/workflows/diffrig.yml": "mine too" };
  const project = new Project({ ...mine, ".gitignore": "\uFEFFnode_modules\r\nbuild" });
  for (const _ of [1, 2]) expect((await project.diffrig(["init"])).stdout).toContain("nightly --game own.game.js");
  expect(project.git("status", "--porcelain")).toBe("M .gitignore");
  expect(readFileSync(project.at(".gitignore"), "utf8")).toBe("\uFEFFnode_modules\r\nbuild\r\ndiffrig-out/\r\n");
});

test.runIf(hasActionlint)("the workflow installs and builds as the project does, and passes actionlint", async () => {
  const manifest = { scripts: { build: "tsc" } };
  const project = new Project({ "pnpm-lock.yaml": "", "lib/package.json": manifest, "lib/it's: a.game.js": "" });
  const { stdout } = await project.diffrig(["init"], { cwd: project.at("lib") });
  expect(stdout).toContain("needs diffrig among the dependencies");
  const text = readFileSync(project.at(".github/workflows/diffrig-lib.yml"), "utf8");
  expect(text).toMatch(/pnpm install --frozen-lockfile\n.*run: pnpm run build\n/);
  expect(await project.shell("actionlint")).toMatchObject({ exitCode: 0, all: "" });
});
