// A build is the commit that it claims to be, or it is refused with the cause.

import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import { afterEach, expect, test, vi } from "vitest";
import { cachedBuild } from "../../../harness/engines/build-cache.js";
import { loadGame } from "../../../harness/engines/game-module.js";
import { otherPackages } from "../../../harness/engines/packages.js";
import { withPool } from "../../../harness/engines/pool.js";
import { redirected } from "../../../harness/engines/redirect.js";
import { EngineChoices } from "../../../harness/engines/resolve.js";
import { Tree } from "../../../harness/engines/tree.js";
import { fresh } from "../../../harness/findings/probe.js";
import { answers } from "../../support/builds.js";
import { DIFFRIG, fileWith, folder } from "../../support/cli.js";
import { Repo } from "../../support/repo.js";

const gameOn = (from: string) => `import value from ${JSON.stringify(from)};
  export default { generate: () => 1, engines: { a: () => 0, b: () => value } };`;
const packageOf = (at: string, value: number) => ({
  [`${at}/package.json`]: { name: "lib", version: `${value}.0.0`, type: "module", main: "index.js" },
  [`${at}/index.js`]: `export default ${value};`,
});

afterEach(() => vi.unstubAllEnvs());

test("a package of the workspace is that of the commit, with the game in test/", async () => {
  const repo = new Repo({ "test/game.mjs": gameOn("lib"), ...packageOf("packages/lib", 1) });
  mkdirSync(repo.at("node_modules"));
  symlinkSync("../packages/lib", repo.at("node_modules/lib"));
  repo.commit(packageOf("packages/lib", 2));
  expect(await answers(repo, "HEAD~1", {}, "test/game.mjs")).toEqual([1, 2]);
});

test("a dependency that was upgraded is installed from the commit's lock file", async () => {
  const needing = (version: number) => ({
    "package.json": { name: "own", dependencies: { lib: `file:v${version}` } },
    "package-lock.json": {
      lockfileVersion: 3,
      packages: {
        "": { name: "own", dependencies: { lib: `file:v${version}` } },
        "node_modules/lib": { resolved: `v${version}`, link: true },
        [`v${version}`]: { name: "lib", version: `${version}.0.0` },
      },
    },
  });
  const repo = new Repo({ "game.mjs": gameOn("lib"), ...packageOf("v1", 1), ...needing(1), ".npmrc": "offline=true" });
  repo.commit({ ...needing(2), ...packageOf("node_modules/lib", 2) });
  expect(await answers(repo, "HEAD~1")).toEqual([1, 2]);
});

test("a dependency that was upgraded with no lock file is refused", async () => {
  const repo = new Repo({ "game.mjs": gameOn("lib"), "package.json": { dependencies: { lib: "1.0.0" } } });
  repo.commit({ "package.json": { dependencies: { lib: "2.0.0" } }, ...packageOf("node_modules/lib", 2) });
  await expect(answers(repo, "HEAD~1")).rejects.toThrow("package.json asks for other packages");
});

test("a build that rewrites and empties node_modules leaves the checkout's alone, and runs where its script lies", async () => {
  const script =
    "echo 'export default 5;' > node_modules/lib/index.js; cp node_modules/lib/index.js out.mjs; rm -r node_modules/*";
  const repo = new Repo({
    "test/game.mjs": gameOn("../out.mjs"),
    "build.sh": script,
    ...packageOf("node_modules/lib", 1),
  });
  repo.write({ "out.mjs": "export default 0;" });
  for (const build of ["sh build.sh", `cd ${repo.dir} && sh build.sh`])
    expect(await answers(repo, "HEAD", { build }, "test/game.mjs")).toEqual([5, 5]);
  expect(readFileSync(repo.at("node_modules/lib/index.js"), "utf8")).toBe("export default 1;");
});

test("a submodule is at the commit that was recorded for it", async () => {
  const [repo, inner] = [
    new Repo({ "game.mjs": gameOn("./sub/index.mjs") }),
    new Repo({ "index.mjs": "export default 1;" }),
  ];
  repo.git("submodule", "add", inner.dir, "sub");
  repo.commit();
  repo.write({ "sub/index.mjs": "export default 2;" });
  repo.git("-C", "sub", "commit", "-am", "Two");
  repo.commit();
  expect(await answers(repo, "HEAD~1", { build: "true" })).toEqual([1, 2]);
});

test("a build that lacked a package is not used once the package is installed", async () => {
  const repo = new Repo({ "game.mjs": gameOn("lib") });
  repo.commit({ "game.mjs": gameOn("./own.mjs"), "own.mjs": "export default 2;" });
  await expect(answers(repo, "HEAD~1")).rejects.toThrow(/does not start: .*Cannot find package 'lib'/);
  repo.write(packageOf("node_modules/lib", 1));
  expect(await answers(repo, "HEAD~1")).toEqual([1, 2]);
});

test("a file beside the repository is taken as it is", async () => {
  const beside = fileWith("export default 3;", "lib.mjs");
  const repo = new Repo({ "game.mjs": gameOn(join("..", ...beside.split("/").slice(-2))) });
  expect(await answers(repo, "HEAD")).toEqual([3, 3]);
});

test("a commit with no game file, or one that loads a file of the checkout, is refused", async () => {
  const repo = new Repo({ "own.mjs": "export default 1;" });
  repo.commit({ "game.mjs": gameOn(repo.at("own.mjs")) });
  await expect(answers(repo, "HEAD~1")).rejects.toThrow("it has no game file game.mjs");
  await expect(answers(repo, "HEAD")).rejects.toThrow("own.mjs from the checkout");
});

test("a path into the checkout leads into the copy, from any variable and through any link", async () => {
  const game = `import { readFileSync } from "node:fs";
    export default { generate: () => 1, engines: { a: () => 0, b: () => Number(readFileSync(process.env.OWN_VALUE, "utf8")) } };`;
  const [repo, link] = [new Repo({ "game.mjs": game, value: "1" }), join(folder(), "link")];
  repo.commit({ value: "2" });
  symlinkSync(repo.dir, link);
  vi.stubEnv("OWN_VALUE", join(link, "value"));
  expect(await answers(repo, "HEAD~1")).toEqual([1, 2]);
});

test("an answer that names a file of the copy names it as in the checkout", async () => {
  const repo = new Repo({ "game.mjs": gameOn("./own.mjs"), "own.mjs": "export default import.meta.url;" });
  const rig = await new EngineChoices(await loadGame(repo.at("game.mjs")), { against: "HEAD", timeout: "2m" }).rig();
  expect((await withPool(rig, undefined, (pool) => fresh(pool)({ setup: 1, script: [] }))).failures).toEqual([]);
});

test.each([
  [
    "has one more package",
    { "package-lock.json": { packages: { "node_modules/lib": { version: "1" }, "node_modules/x": {} } } },
  ],
  [
    "has installed another version",
    { "node_modules/.package-lock.json": { packages: { "node_modules/lib": { version: "2" } } } },
  ],
  ["has another patch", { "patches/lib.patch": "second" }],
])("a commit's packages are not those of a checkout that %s", async (_, change) => {
  const lock = { packages: { "node_modules/lib": { version: "1" } } };
  const repo = new Repo({
    "package.json": {},
    "package-lock.json": lock,
    "patches/lib.patch": "first",
    "x/package.json": "{{",
  });
  const tree = new Tree(folder(), repo.dir);
  await tree.checkOut("HEAD");
  expect(await otherPackages(tree, "HEAD", () => true)).toEqual([]);
  repo.write(change);
  expect(await otherPackages(tree, "HEAD", () => true)).toMatchObject([{ install: expect.stringContaining("npm ci") }]);
});

const printing = (value: number | string) => ({
  "engine.sh": `while read -r line; do echo "$line" | sed 's/.*\\("id":[^,]*\\).*/{\\1,"frames":["result: ${value}"]}/'; done`,
});
function twoCommits() {
  const repo = new Repo({ "game.mjs": gameOn("node:os"), ...printing(1) });
  repo.commit(printing(2));
  return repo;
}

test.each(["~", "$HOME", '"$HOME"'])("a path that starts with %s leads into the copy", async (home) => {
  const repo = twoCommits();
  vi.stubEnv("HOME", dirname(repo.dir));
  const b = `sh ${home}/${basename(repo.dir)}/engine.sh`;
  expect(await answers(repo, "HEAD~1", { b, repo: repo.dir })).toEqual([1, 2]);
});

test("a URL keeps its slashes in the copy", () => {
  expect(redirected(new Tree("/copy", "/tmp"), "sqlite:////tmp/own.db")).toBe("sqlite:////copy/tmp/own.db");
});

test("a path that is joined to a flag leads into the copy, and one that only ends alike does not", () => {
  const tree = new Tree("/copy", "/code/own");
  expect(redirected(tree, "cc -I/code/own/include -Wl,-L/code/own my-lib/code/own")).toBe(
    "cc -I/copy/code/own/include -Wl,-L/copy/code/own my-lib/code/own",
  );
});

test.each([
  ["CARGO_TARGET_DIR", (target) => target],
  ["CARGO_HOME", (target) => dirname(fileWith(`[build]\ntarget-dir = "${target}"`, "config.toml"))],
])("each commit has its own target folder, if %s gives one", async (variable, giving) => {
  const [repo, target] = [twoCommits(), join(folder(), "target")];
  vi.stubEnv(variable, giving(target));
  const build = 'mkdir -p "$CARGO_TARGET_DIR"; cp engine.sh "$CARGO_TARGET_DIR"';
  expect(await answers(repo, "HEAD~1", { b: `sh ${target}/engine.sh`, repo: repo.dir, build })).toEqual([1, 2]);
  expect(existsSync(target)).toBe(false);
});

test("a build that writes the engine outside the repository is refused, and today's stays there", async () => {
  const [repo, shared] = [twoCommits(), join(folder(), "engine.sh")];
  const options = { b: `sh ${shared}`, repo: repo.dir, build: `cp engine.sh ${shared}` };
  await expect(answers(repo, "HEAD~1", options)).rejects.toThrow(`the build writes ${shared}`);
  expect(readFileSync(shared, "utf8")).toContain("result: 2");
});

test("a build has the tags and the ignored .env, and not a compiler's state", async () => {
  const repo = new Repo({ "game.mjs": gameOn("./out.mjs"), ".gitignore": "node_modules\n.env\nout.mjs" });
  repo.git("tag", "40");
  repo.write({ ".env": "MORE=2", "out.mjs": "export default 0;", "node_modules/.tmp/own.tsbuildinfo": "" });
  const build = `. ./.env; test -e node_modules/.tmp/own.tsbuildinfo || echo "export default $(git describe --tags) + $MORE" > out.mjs`;
  expect(await answers(repo, "HEAD", { build })).toEqual([42, 42]);
});

const making = (script: string) => ({
  scripts: {
    [script]: "cp -r $(git rev-parse --show-toplevel)/schema/. $(git rev-parse --show-toplevel)/node_modules/lib",
  },
});

test.each([
  ["postinstall", { "package.json": making("postinstall") }],
  ["prepare", { "package.json": making("prepare") }],
  ["install", { "package.json": making("install") }],
  ["a workspace's postinstall", { "db/package.json": making("postinstall") }],
  ["a workspace's prepare", { "db/package.json": making("prepare") }],
])("code that %s makes is that of the commit, also with --build", { tags: "slow" }, async (_, files) => {
  const repo = new Repo({ "game.mjs": gameOn("lib"), "db/index.js": "", ...files, ...packageOf("schema", 1) });
  repo.commit({ ...packageOf("schema", 2), ...packageOf("node_modules/lib", 3) });
  symlinkSync("../db", repo.at("node_modules/db"));
  expect(await answers(repo, "HEAD~1", { build: "true" })).toEqual([1, 2]);
});

test.each([
  ["a function", "() => Number(process.env.OWN_VALUE)"],
  ["a command", '"sh engine.sh"'],
])("%s gets the variables that its own commit's game sets", async (_, engine) => {
  const game = (value: number) => ({
    "game.mjs": `process.env.OWN_VALUE ??= "${value}"; export default { generate: () => 1, engines: { a: () => 0, b: ${engine} } };`,
  });
  const repo = new Repo({ ...game(1), ...printing("'$OWN_VALUE'") });
  repo.commit(game(2));
  vi.stubEnv("OWN_VALUE", undefined);
  expect(await answers(repo, "HEAD~1")).toEqual([1, 2]);
});

test("a variable that was loaded from a .env in git has the commit's value", async () => {
  const repo = new Repo({
    "game.mjs": gameOn("./own.mjs"),
    "own.mjs": "export default Number(process.env.OWN_FLAG);",
    ".env": "OWN_FLAG=1",
  });
  repo.commit({ ".env": "OWN_FLAG=2" });
  vi.stubEnv("OWN_FLAG", "2");
  expect(await answers(repo, "HEAD~1")).toEqual([1, 2]);
});

test.each([
  ["added", "OTHER=1", "OTHER=1\nOWN_VALUE=2", [7, 2]],
  ["removed", "OTHER=1\nOWN_VALUE=1", "OTHER=1", [1, 7]],
])("a variable that was %s in a loaded .env is as the commit has it", async (_, then, now, wanted) => {
  const own = "export default Number(process.env.OWN_VALUE ?? 7);";
  const repo = new Repo({ "game.mjs": gameOn("./own.mjs"), "own.mjs": own, ".env": then });
  repo.commit({ ".env": now });
  for (const line of now.split("\n")) vi.stubEnv(...line.split("="));
  expect(await answers(repo, "HEAD~1")).toEqual(wanted);
});

test("a game in test/ that reads the top folder's .env reads the commit's", async () => {
  const game = `import { existsSync } from "node:fs"; if (existsSync(".env")) process.loadEnvFile();
    export default { generate: (seed) => seed, engines: { a: () => "2", b: () => process.env.OWN_VALUE } };`;
  const repo = new Repo({ "test/game.mjs": game, ".env": "OWN_VALUE=2" });
  repo.commit({ ".env": "OWN_VALUE=3" });
  const args = [DIFFRIG, "run", "--game", "test/game.mjs", "--seeds", "1", "--since", "HEAD~1", "--json"];
  const { stdout } = await execa("node", [...args, "--out", folder()], { cwd: repo.dir, reject: false });
  expect(JSON.parse(stdout).findings).toMatchObject([{ age: "new", moved: ["engine-b"] }]);
});

test("a commit from before a script that patches a package does not get the patched one", async () => {
  const dependencies = { lib: "1.0.0" };
  const repo = new Repo({ "game.mjs": gameOn("lib"), "package.json": { dependencies } });
  repo.write(packageOf("node_modules/lib", 2));
  expect(await answers(repo, "HEAD")).toEqual([2, 2]);
  repo.commit({ "package.json": { dependencies, scripts: { prepare: "true" } } });
  await expect(answers(repo, "HEAD~1")).rejects.toThrow("package.json asks for other packages");
});

test("git finds the copy, even if the cache lies in the checkout", async () => {
  const repo = twoCommits();
  vi.stubEnv("XDG_CACHE_HOME", repo.at(".cache"));
  const b = 'sh "$(git rev-parse --show-toplevel)/engine.sh"';
  expect(await answers(repo, "HEAD~1", { b, repo: repo.dir })).toEqual([1, 2]);
});

test("the cache drops the builds of processes that have ended, and none that is in use", async () => {
  const builds = join(folder(), "diffrig/builds");
  vi.stubEnv("XDG_CACHE_HOME", join(builds, "../.."));
  const build = (name: string) => cachedBuild(name, async (files) => void mkdirSync(files));
  const used = await build("used");
  for (let i = 0; i < 20; i++) mkdirSync(join(builds, `ended-${i}`));
  await build("last");
  expect([existsSync(used), readdirSync(builds).length < 12]).toEqual([true, true]);
});
