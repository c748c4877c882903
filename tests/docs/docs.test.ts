// The docs are tried as a user has them: from the packed file, in a project of its own.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { diffrig, fileWith, folder, ROOT, readJson } from "../support/cli.js";

const project = folder();
const installed = join(project, "node_modules/diffrig");
const pages = new Map<string, string>();
const helps = new Map<string, string>();

beforeAll(async () => {
  // `npm pack` would run `prepare`, and so build while other tests run.
  const unpacked = folder();
  const manifest = readJson(ROOT, "package.json");
  await execa(
    "cp",
    [
      "-r",
      "README.md",
      ...new Set(manifest.files.filter((file) => file[0] !== "!").map((file) => file.split("/")[0])),
      unpacked,
    ],
    { cwd: ROOT },
  );
  fileWith({ ...manifest, scripts: {} }, "package.json", unpacked);
  const { stdout: packed } = await execa("npm", ["pack", "--silent", "--pack-destination", project], { cwd: unpacked });
  for (const dir of [installed, join(project, "bin")]) mkdirSync(dir, { recursive: true });
  await execa("tar", ["xf", join(project, packed), "--strip-components=1", "-C", installed]);
  for (const name of [...Object.keys(manifest.dependencies), "fast-check", "dayjs", "dayjs-old"])
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name));
  symlinkSync(join(installed, manifest.bin.diffrig), join(project, "bin/diffrig"));
  fileWith({ type: "module" }, "package.json", project);

  for (const file of readdirSync(installed, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".md"),
  ))
    pages.set(file, readFileSync(join(installed, file), "utf8"));
  for (const [, name, text] of [...pages.values()].join("\n").matchAll(/^```\w+ title="(.*)"\n([\s\S]*?)^```/gm))
    fileWith(text, name, project);
  const help = (await diffrig("--help")).stdout;
  for (const [, name] of help.matchAll(/^ {2}(\w+) \[options\]/gm))
    helps.set(name, (await diffrig(name, "--help")).stdout);
});

// If this fails, "npx vitest run tests/docs -u" writes the page again.
test("the page of commands is made from --help, and each command has examples", async () => {
  const sections = [...helps].map(([name, text]) => `## ${name}\n\n\`\`\`text\n${text}\n\`\`\`\n`);
  const page = [
    "# Commands\n\nThis page is what `diffrig COMMAND --help` prints. [Findings](findings.md#exit-codes) explains the exit codes.\n",
    ...sections,
  ];
  await expect(page.join("\n")).toMatchFileSnapshot(join(ROOT, "docs/commands.md"));
  expect([...helps].filter(([name, text]) => !text.includes(`Examples:\n  diffrig ${name}`))).toEqual([]);
});

test("every link leads to a packed file, and to a heading that is there", () => {
  const anchorsOf = (file: string) =>
    pages
      .get(file)
      ?.match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = [...pages].flatMap(([page, text]) =>
    [...text.replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, "").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, path, anchor]) => {
        const target = path ? join(installed, dirname(page), path) : join(installed, page);
        return existsSync(target) && (!anchor || anchorsOf(relative(installed, target)).includes(anchor))
          ? []
          : [`${page}: ${link}`];
      },
    ),
  );
  expect([pages.size > 20, broken]).toEqual([true, []]);
});

test("every command in the docs has the flags that it is given", () => {
  const unknown = [...pages].flatMap(([page, text]) =>
    [...text.matchAll(/(?:^|\$ |`)diffrig (\w+) ([^`\n#|]*)/gm)].flatMap(([, name, rest]) =>
      (rest.replace(/'.*?'/g, "").match(/(?<!\S)--[\w-]+/g) ?? [])
        .filter((flag) => name !== "COMMAND" && !helps.get(name)?.includes(`${flag} `))
        .map((flag) => `${page}: ${name} ${flag}`),
    ),
  );
  expect(unknown).toEqual([]);
});

// In a console block, "..." stands for any text.
test.each(["../README", "first-finding", "nightly", "your-own-code", "other-languages", "library", "values", "search"])(
  "the examples of %s print what it says",
  async (name) => {
    const blocks = [...pages.get(join("docs", `${name}.md`)).matchAll(/^```console\n([\s\S]*?)^```/gm)];
    const calls = blocks.flatMap(([, block]) => block.split(/^\$ /m).slice(1));
    expect(calls.length).toBeGreaterThan(0);
    for (const [command, ...shown] of calls.map((call) => call.split("\n"))) {
      const env = { PATH: `${join(project, "bin")}:${process.env.PATH}` };
      const { stdout, exitCode } = await execa("sh", ["-c", command.replace(/^npx /, "")], {
        cwd: project,
        env,
        reject: false,
      });
      const pieces = shown
        .join("\n")
        .split("...")
        .map((piece) => piece.trim().replace(/[^\w\s]/g, "\\$&"));
      expect([exitCode < 2, stdout], command).toEqual([true, expect.stringMatching(RegExp(pieces.join(".*"), "s"))]);
    }
  },
);

test("a strict project without Node's types compiles the game of two queues, and infers the steps' types", async () => {
  const source = `import { defineGame, run } from "diffrig";
    import * as a from "diffrig/engine-a";
    import * as b from "diffrig/engine-b";
    export const used = [run, a.newGame, b.newGame];
    run({ game: defineGame({
      generate: (_, { random }) => random.string(),
      // @ts-expect-error The input is a string.
      engines: { one: (text) => text.length, two: (text) => text.toFixed() },
      known: [{ reason: "r", when: ({ setup }) => setup.endsWith("w") }],
    }) });
    defineGame({
      generate: (_, { random }) => ({ args: ["-n"], stdin: random.string() }),
      engines: { one: { program: "sort" } },
      known: [{ reason: "r", when: ({ setup }) => setup.stdin === "" }],
    });
    defineGame({
      generate: (_, { random }) => (random.chance(0.5) ? random.int(0, 9) : null),
      engines: { one: (n: number | null) => n, two: (n) => n?.toFixed() },
    });
    // @ts-expect-error The engine takes no number.
    defineGame({ generate: (_, { random }) => random.int(0, 9), engines: { one: (text: string) => text } });
    defineGame({ generate: (): Record<string, number> => ({}), engines: { one: (counts) => counts.a.toFixed() } });
    defineGame<never, number>({ generate: (seed) => seed, engines: { one: { start: (n) => n.toFixed(), step: () => 0 } } });
    export default defineGame({
      generate: (_, { random }) => ({ setup: { size: random.int(1, 9) }, script: [random.pick([["push", random.int(0, 9)], ["shift"]])] }),
      engines: {
        // @ts-expect-error A step has no such verb.
        one: { start: (setup) => setup.size, step: (_, [verb]) => verb === "pop" },
      },
    });`;
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2023,dom"];
  const { stdout } = await execa(
    join(ROOT, "node_modules/.bin/tsc"),
    [...flags, "queues.ts", fileWith(source, "typed.ts", project)],
    { cwd: project, reject: false },
  );
  expect(stdout).toBe("");
});
