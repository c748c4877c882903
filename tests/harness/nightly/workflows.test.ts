import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GitHub, shims } from "../../support/actions.js";
import { ROOT } from "../../support/cli.js";
import { GAME, Project, portWith } from "../../support/project.js";

/** A night's time becomes seeds. They are read from the repository, so that a test can cut a later night short. */
const quick = (text: string) =>
  text
    .replace(/--time \w+/, '--seeds "$(cat "$(git remote get-url origin | cut -c8-)/seeds")" --no-corpus')
    .replace("--keep-going", "--keep-going --seeds 20")
    .replace("[1, 2, 3, 4]", "[1, 2]");

async function initialised(project = new Project(), cwd = project.dir, name = "diffrig") {
  await project.diffrig(["init"], { cwd });
  project.commit({ seeds: "20" });
  return new GitHub(project, quick(readFileSync(project.at(`.github/workflows/${name}.yml`), "utf8")));
}

async function sharded() {
  const project = new Project();
  symlinkSync(join(ROOT, "dist"), project.at("dist"));
  project.commit({ seeds: "20" });
  return new GitHub(project, quick(readFileSync(join(ROOT, ".github/workflows/nightly.yml"), "utf8")));
}

test.each([
  ["the workflow of init", initialised],
  ["this project's workflow", sharded],
])("%s: a re-run stays red and keeps the trend", async (_, setUp) => {
  const github = await setUp();
  const { repo } = github;
  expect((await github.start("2030-01-01")).summary).toMatch(/^# diffrig: ✅ Green/);
  repo.commit({ "port.mjs": portWith(13) });
  const red = await github.start("2030-01-02");
  expect([red.isRed, red.summary]).toEqual([
    true,
    expect.stringMatching(/❌ Red.*## 1. new: .*input: 13.*\+result.at13/s),
  ]);
  expect(red.log).toMatch(/^::error file=port.mjs,line=2,title=diffrig%3A new group \w+::The engines differ/m);

  // From here on, no seed meets the bug.
  repo.write({ seeds: "5" });
  expect(await github.rerun(red, "2030-01-03")).toMatchObject({
    isRed: true,
    summary: expect.stringContaining("## 1. new: "),
  });
  const { stored } = github.caches.at(-1);
  const { history } = JSON.parse(readFileSync(join(stored, "latest/result.json"), "utf8"));
  expect(history.map(({ date }) => date)).toEqual(["2030-01-01"]);
});

test("a bug that only the baseline holds stays red in a re-run, and a lost cache is told", {
  tags: "slow",
}, async () => {
  const github = await initialised(new Project({ "twice.game.mjs": GAME, "port.mjs": portWith(13) }));
  await github.start("2030-01-01");
  github.repo.write({ seeds: "5" });
  const { isRed, summary } = await github.rerun(await github.start("2030-01-02"), "2030-01-02");
  expect([isRed, summary]).toEqual([true, expect.stringContaining("Still failing, since 2030-01-01")]);
  github.expireCaches();
  expect((await github.start("2030-01-20")).log).toMatch(/^::warning title=.*::There is no baseline/m);
});

test("the summary's commands get the report, replay the case, name the commit and make the next night green", {
  tags: "slow",
}, async () => {
  const project = new Project({ "lib/x y/twice.game.mjs": GAME, "lib/x y/port.mjs": portWith() });
  const github = await initialised(project, project.at("lib/x y"), "diffrig-lib-x-y");
  github.text = github.text.replaceAll("npx --no-install diffrig", "../../node_modules/.bin/diffrig");
  await github.start("2030-01-01");
  const bad = project.commit({ "lib/x y/port.mjs": portWith(13) });
  const red = await github.start("2030-01-02");
  expect(red.log).toContain("::error file=lib/x y/port.mjs,line=2,");

  const gh = `test "$1 $2 $3 $4 $5 $6 $8" = "run download ${red.id} --repo owner/name --name --dir" && mkdir -p "$9" && cp -r "${red.artifacts}/$7/." "$9"`;
  const ran = [];
  for (const [, command] of red.summary.matchAll(/^```sh\n(.*)\n```/gm))
    ran.push(await project.shell(command, { env: { PATH: shims({ gh }) } }));
  expect(ran).toMatchObject([
    { exitCode: 0 },
    { exitCode: 1, stdout: expect.stringContaining("+result.at13") },
    { exitCode: 0, stdout: expect.stringContaining(bad) },
    { exitCode: 0 },
  ]);
  project.commit();
  expect(await github.start("2030-01-03")).toMatchObject({
    isRed: false,
    summary: expect.stringContaining("known divergence"),
  });
});

test("a pull request fails only for a bug that it brings, and the one that adds the game runs too", {
  tags: "slow",
}, async () => {
  const project = new Project({ "port.mjs": portWith() });
  project.write({ "twice.game.mjs": GAME });
  const github = await initialised(project);
  const request = () => github.start("", "pull_request");
  expect(await request()).toMatchObject({ isRed: false, jobs: { nightly: { result: "skipped" } } });
  project.commit({ "port.mjs": portWith(13) });
  expect(await request()).toMatchObject({ isRed: true, summary: expect.stringContaining("New since HEAD^") });
  project.commit({ "README.md": "words" });
  expect((await request()).isRed).toBe(false);
});

test("a night that cannot run says so in its summary, and no text of a case is a workflow command", async () => {
  const project = new Project({ "twice.game.mjs": "throw new Error('no\\n::error::forged')" });
  const github = await initialised(project);
  const { isRed, summary, log } = await github.start("2030-01-01");
  expect([isRed, summary]).toEqual([true, expect.stringMatching(/Not green: it could not run.*twice.game.mjs/s)]);
  const obeyed = log.replace(/^::stop-commands::(.*)\n[\s\S]*?^::\1::\n/gm, "").match(/^ *::.*/gm);
  expect(obeyed).toEqual([expect.stringMatching(/^::error title=diffrig could not run::.*no%0A::error::forged$/)]);
});
