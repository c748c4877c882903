// A commit's Python runs that commit's code, and changes none of the user's packages.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { answers } from "../../support/builds.js";
import { fileWith, folder } from "../../support/cli.js";
import { Repo } from "../../support/repo.js";

afterEach(() => vi.unstubAllEnvs());

/** An engine in Python that answers with the value of its package `own`. */
const PYTHON = {
  "game.mjs": 'export default { generate: () => 1, engines: { a: () => 0, b: "python3 engine.py" } };',
  "engine.py": `import json, sys, own
for line in sys.stdin: print(json.dumps({"id": json.loads(line)["id"], "frames": [f"result: {own.value}"]}), flush=True)`,
  "src/own.py": "value = 1",
};

/** Makes a Python environment, puts it on the path, and gives its folder of packages. */
function environmentAt(venv: string) {
  execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
  vi.stubEnv("PATH", `${venv}/bin:${process.env.PATH}`);
  return join(venv, "lib", readdirSync(join(venv, "lib"))[0], "site-packages");
}

test.each([
  ["in the checkout", (repo) => repo.at(".venv")],
  ["elsewhere", () => join(folder(), "venv")],
  [
    "behind a link",
    (repo) => {
      symlinkSync(folder(), repo.at("envs"));
      return repo.at("envs/own");
    },
  ],
])(
  "a Python environment %s serves the copy with the copy's code, and a build leaves it alone",
  { tags: "slow" },
  async (_, where) => {
    const repo = new Repo(PYTHON);
    repo.commit({ "src/own.py": "import extra; value = extra.two", ".gitignore": ".venv" });
    const venv = where(repo);
    const packages = environmentAt(venv);
    writeFileSync(join(packages, "extra.py"), "two = 2");
    writeFileSync(join(packages, "own.pth"), repo.at("src"));
    // It does what `pip install -e .` does.
    const install = "import os, site\nopen(site.getsitepackages()[0] + '/own.pth', 'w').write(os.path.abspath('src'))";
    writeFileSync(join(venv, "bin/install-own"), `#!${venv}/bin/python3\n${install}`, { mode: 0o755 });
    for (const build of [undefined, "install-own"]) expect(await answers(repo, "HEAD~1", { build })).toEqual([1, 2]);
    for (const b of ["PYTHONPATH=. python3 engine.py", "python3 -E engine.py"])
      expect(await answers(repo, "HEAD~1", { b, repo: repo.dir })).toEqual([1, 2]);
    expect(readFileSync(join(packages, "own.pth"), "utf8")).toBe(repo.at("src"));
  },
);

test("a Python package that was installed from the checkout is refused", async () => {
  const [repo, packages] = [new Repo(PYTHON), environmentAt(join(folder(), "venv"))];
  mkdirSync(join(packages, "own-1.dist-info"));
  writeFileSync(
    join(packages, "own-1.dist-info/direct_url.json"),
    JSON.stringify({ url: `file://${repo.dir}`, dir_info: {} }),
  );
  writeFileSync(join(packages, "own-1.dist-info/RECORD"), "own.py,,");
  writeFileSync(join(packages, "own.py"), "value = 1");
  await expect(answers(repo, "HEAD")).rejects.toThrow("it was installed from the checkout");
});

test.each([
  ["requirements.txt", (version) => `# Pinned\r\nOwn == ${version}\r\n`],
  ["dev-requirements.txt", (version) => `own==${version}`],
  ["requirements.in", (version) => `own~=${version}.0`],
  ["constraints.txt", (version) => `own >=${version - 1}, <=${version}`],
  ["pyproject.toml", (version) => `[tool.poetry.dependencies]\nown = "^${version}.0"`],
  ["pyproject.toml", (version) => `dependencies = ["own (>=${version}.0,<${version + 1}.0)"]`],
  ["pyproject.toml", (version) => `own = {version = "^${version}.0", extras = ["all"]}`],
  ["requirements.txt", (version) => `own==${version}; python_version >= "3"\nown>=0.${version}; python_version < "3"`],
  ["Pipfile.lock", (version) => `{"default": {"own": {"hashes": [], "version": "==${version}"}}}`],
  ["uv.lock", (version) => `[[package]]\nname = "own"\nversion = "${version}"\n`],
])(
  "a Python package of another version than the commit's %s asks for is refused",
  { tags: "slow" },
  async (file, asking) => {
    const [repo, packages] = [new Repo({ ...PYTHON, [file]: asking(1) }), environmentAt(join(folder(), "venv"))];
    repo.commit({ [file]: asking(2) });
    mkdirSync(join(packages, "own-2.dist-info"));
    writeFileSync(join(packages, "own-2.dist-info/RECORD"), "own.py,,");
    writeFileSync(join(packages, "own.py"), "value = 2");
    expect(await answers(repo, "HEAD")).toEqual([2, 2]);
    await expect(answers(repo, "HEAD~1")).rejects.toThrow(/the commit asks for own .*1.*, not 2/);
  },
);

test("a pin holds to the last number, apart from zeros and a star", async () => {
  const [repo, packages] = [new Repo(PYTHON), environmentAt(join(folder(), "venv"))];
  const [short, long, star] = ["2.0", "2.0.1.0", "2.*", "2.0.1"].map((pin) =>
    repo.commit({ "requirements.txt": `own==${pin}` }),
  );
  mkdirSync(join(packages, "own-2.0.1.dist-info"));
  writeFileSync(join(packages, "own-2.0.1.dist-info/RECORD"), "own.py,,");
  writeFileSync(join(packages, "own.py"), "value = 2");
  for (const commit of [long, star]) expect(await answers(repo, commit)).toEqual([2, 2]);
  await expect(answers(repo, short)).rejects.toThrow("asks for own ==2.0, not 2.0.1");
});

test("pip may not install into an environment that only a script names", async () => {
  const venv = join(folder(), "venv");
  const packages = environmentAt(venv);
  vi.unstubAllEnvs();
  mkdirSync(join(packages, "pip"));
  writeFileSync(join(packages, "pip/__main__.py"), "import pip._internal");
  writeFileSync(join(packages, "pip/_internal.py"), `open("${venv}/changed", "w")`);
  const repo = new Repo({ ...PYTHON, "build.sh": `touch ${venv}/pyvenv.cfg; ${venv}/bin/python3 -m pip install .` });
  await expect(answers(repo, "HEAD", { build: "sh build.sh" })).rejects.toThrow(
    `would install this commit into ${venv}`,
  );
  expect(existsSync(join(venv, "changed"))).toBe(false);
});

test("a Python program from outside that finds the checkout by itself is refused", async () => {
  const repo = new Repo(PYTHON);
  const finding = `import os, sys; sys.path.insert(0, os.path.dirname(__file__) + "/../${basename(repo.dir)}/src")`;
  const b = `python3 ${fileWith(`${finding}\n${PYTHON["engine.py"]}`, "driver.py")}`;
  await expect(answers(repo, "HEAD", { b, repo: repo.dir })).rejects.toThrow("load it by a relative path");
});

test("a source file that names the checkout is refused", async () => {
  const repo = new Repo(PYTHON);
  repo.commit({ "engine.py": `import sys; sys.path.insert(0, "${repo.at("src")}")\n${PYTHON["engine.py"]}` });
  await expect(answers(repo, "HEAD")).rejects.toThrow(`engine.py names ${repo.at("src")}, which leads out`);
});
