/**
 * Joins a program's modules into few files, because Node takes longer to load them one by one than a short run lasts.
 * Usage: tsx scripts/bundle.ts engine-a|engine-b|rig
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

const [program] = process.argv.slice(2);
const common = { bundle: true, platform: "node", format: "esm", target: "node20" } as const;

/** harness/files/package.ts finds these by their names. They share their modules, as they may meet in one thread. */
const RIG_ENTRIES = {
  diffrig: "spellgrid/main.ts",
  index: "spellgrid/index.ts",
  game: "spellgrid/game.ts",
  "job-thread": "harness/run/job-thread.ts",
  host: "harness/engines/host.ts",
};
/** These are loaded before anything else in an engine's process. */
const TRACING_ENTRIES = {
  tracer: "harness/engines/tracing/tracer.ts",
  "trace-loader": "harness/engines/tracing/loader.ts",
};

/**
 * esbuild makes a file for each set of entries and lazy imports that share a module, and that would be dozens. So each of
 * them is made to import the whole layer below it, and a layer's modules stay together.
 */
const LAYERS: [below: string, above: RegExp][] = [
  ["spellgrid/index.ts", /^(spellgrid\/calls|harness\/engines\/host)\.ts$/],
  ["spellgrid/calls.ts", /^(spellgrid\/game|harness\/run\/job-thread|harness\/files\/schemas)\.ts$/],
  [
    "spellgrid/game.ts",
    /^spellgrid\/(main|card-check|card-report|keke|conform\/(conform|scenario)|solver\/solve)\.ts$/,
  ],
];
const inLayers: Plugin = {
  name: "in-layers",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const [below] = LAYERS.find(([, above]) => above.test(relative(".", path))) ?? [];
      if (!below) return undefined;
      return { contents: `${readFileSync(path, "utf8")}import ${JSON.stringify(resolve(below))};`, loader: "ts" };
    }),
};

/** It is CommonJS, so that the hook for CommonJS can load it without waiting. */
const INSTRUMENTER = { in: "harness/engines/tracing/instrument.ts", out: "instrument" };
const PAGE_ENTRIES = ["harness/reports/page/main.ts", "harness/reports/page/page.css"].map((file) => ({
  in: file,
  out: "page",
}));

async function bundleRig(): Promise<void> {
  const output = { outdir: "dist/bin", metafile: true } as const;
  rmSync(output.outdir, { recursive: true, force: true });
  const modules = {
    ...common,
    ...output,
    // The package's dependencies need files of their own, so they cannot be bundled. Every other library is.
    external: Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies),
    // The CommonJS dependencies call `require`.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  };
  const built = await Promise.all([
    build({ ...modules, entryPoints: RIG_ENTRIES, splitting: true, plugins: [inLayers] }),
    build({ ...modules, entryPoints: TRACING_ENTRIES }),
    build({ ...common, ...output, entryPoints: [INSTRUMENTER], format: "cjs", outExtension: { ".js": ".cjs" } }),
    build({ ...output, entryPoints: PAGE_ENTRIES, bundle: true, minify: true, format: "iife", target: "es2022" }),
  ]);
  const inputs = built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    // A package with no licence file gives its terms in its README.
    const terms = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file)) ?? "README.md";
    return `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(folder, terms), "utf8")}`;
  });
  writeFileSync("dist/bin/THIRD-PARTY.txt", notices.join(`\n${"-".repeat(80)}\n`));
}

async function bundleEngine(code: string): Promise<void> {
  // A module finds the stock cards from its own place, so it keeps that place in the bundle.
  const keepPlaces: Plugin = {
    name: "keep-places",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.js$/ }, ({ path }) => {
        const place = `new URL(${JSON.stringify(relative(code, path))}, import.meta.url).href`;
        return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", place) };
      }),
  };
  // No `import` can stand in a function.
  const withoutImports: Plugin = {
    name: "without-imports",
    setup: ({ onResolve, onLoad }) => {
      onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "builtin" }));
      onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
        contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
      }));
    },
  };
  await build({
    ...common,
    entryPoints: [`${code}/cli.js`],
    outfile: `${code}/cli.bundle.mjs`,
    plugins: [withoutImports, keepPlaces],
    // V8 takes a function's variables for constants where it can, but not a module's.
    banner: { js: "await (async () => {" },
    footer: { js: "})();" },
  });
}

await (program === "rig" ? bundleRig() : bundleEngine(`${program}/dist`));
