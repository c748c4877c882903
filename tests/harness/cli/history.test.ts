import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { caseFile, DIFFRIG, diffrig, FIXTURES, folder, run, sums } from "../../support/cli.js";
import { Repo } from "../../support/repo.js";

const repo = new Repo();
const commits: string[] = [];
const ENGINE = [
  ...sums(),
  "--engine",
  "b",
  "--b",
  "node built.mjs",
  "--repo",
  repo.dir,
  "--build",
  "node --check engine.mjs && cp engine.mjs built.mjs",
];
const BUG = 5;
const BROKEN = 3;
let lastNight;

// Commit 3 does not build, and commit 5 brings the bug.
beforeAll(async () => {
  const source = readFileSync(join(FIXTURES, "adder.js"), "utf8");
  for (let i = 0; i < 8; i++) {
    const text = i >= BUG ? source.replace('has("wrong-sum")', "true") : source;
    commits.push(repo.commit({ "engine.mjs": `${text}// ${i}\n${i === BROKEN ? "}" : ""}` }));
    if (i === 0) lastNight = await run(...ENGINE, "--seeds", "8");
  }
});

test("bisect names the first bad commit, and leaves the checkout alone", async () => {
  const { stdout, exitCode } = await diffrig("bisect", caseFile(["add 13"]), ...ENGINE, "--good", commits[0], "--json");
  expect([exitCode, JSON.parse(stdout).commit]).toEqual([0, commits[BUG]]);
  expect([repo.git("status", "--porcelain"), repo.git("rev-parse", "HEAD"), existsSync(repo.at("built.mjs"))]).toEqual([
    "",
    commits[7],
    false,
  ]);
});

test("a commit that does not build is skipped, and the range is told", { tags: "slow" }, async () => {
  const build = "! grep -q '// 4' engine.mjs && cp engine.mjs built.mjs";
  const { stdout, exitCode } = await diffrig(
    "bisect",
    caseFile(["add 13"]),
    ...ENGINE,
    "--build",
    build,
    "--good",
    commits[2],
    "--json",
  );
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([1, { commit: null, range: commits.slice(BROKEN, BUG + 1) }]);
});

test("--against compares an engine with its own older build", { tags: "slow" }, async () => {
  expect((await run(...ENGINE, "--seeds", "8", "--against", commits[BUG])).exitCode).toBe(0);
  expect((await run(...ENGINE, "--seeds", "8", "--against", commits[0])).findings).toMatchObject([{ seed: 7 }]);
});

test("a new group has the commits since the last night, the engine that changed, and a bisect command that works", {
  tags: "slow",
}, async () => {
  expect(lastNight.plan.engines.b).toMatchObject({ commit: commits[0], dirty: false });
  const { stdout } = await diffrig("run", ...ENGINE, "--seeds", "8", "--baseline", lastNight.out, "--out", folder());
  expect(stdout).toContain(`engine-b is likely wrong: its answer has changed since ${commits[0].slice(0, 10)}`);
  const command = /^Bisect engine-b: diffrig (.*)/m.exec(stdout)[1];
  const bisected = await execa("sh", ["-c", `node ${DIFFRIG} ${command}`]);
  expect(bisected.stdout).toContain(`${commits[BUG]}: Change engine.mjs`);
});

test("the printed bisect command names the right one of two engines that are called b and c", {
  tags: "slow",
}, async () => {
  const own = new Repo();
  const source = (factor) =>
    `export default { generate: (seed) => seed, engines: { b: (n) => n, c: (n) => n * ${factor} } };`;
  const [good] = [1, 2].map((factor) => own.commit({ "game.mjs": source(factor) }));
  const { stdout } = await diffrig(
    "run",
    "--game",
    own.at("game.mjs"),
    "--seeds",
    "1",
    "--since",
    good,
    "--out",
    folder(),
  );
  expect(stdout).toMatch(/^Bisect engine-c: .* --engine engine-c /m);
});

/** A repository with one commit for each version of a game's module. */
function historyOf(sources: string[]) {
  const own = new Repo();
  const commits = sources.map((source, i) => own.commit({ "game.mjs": `${source} // ${i}` }));
  return { game: ["--game", own.at("game.mjs")], commits };
}

test("bisect plays a seed's legal moves, and asks a third engine, as the run did", { tags: "slow" }, async () => {
  const nim = (
    most: string,
  ) => `const nim = (most) => ({ start: () => ({ pile: 9 }), step: (state, take) => void (state.pile -= take),
      moves: ({ pile }) => [1, 2, 3].filter((take) => take <= most(pile)) });
    export default { generate: () => ({ setup: 0 }), engines: { a: nim((pile) => pile), b: nim((pile) => pile), c: nim((pile) => ${most}) } };`;
  const [right, wrong] = ["pile", "(pile === 3 ? 2 : pile)"].map(nim);
  const { game, commits } = historyOf([right, right, wrong, wrong]);
  const [{ seed }] = (await run(...game, "--shrink-time", "0")).findings;
  const { stdout } = await diffrig("bisect", String(seed), ...game, "--engine", "c", "--good", commits[0], "--json");
  expect(JSON.parse(stdout).commit).toBe(commits[2]);
});
