/**
 * Joins a program's built modules into one file, because Node takes longer to load them one by one than a short run lasts.
 * Usage: tsx scripts/bundle.ts engine-a|engine-b|rig
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build, type Plugin } from "esbuild";

const [program] = process.argv.slice(2);
const common = { bundle: true, platform: "node", format: "esm", target: "node20" } as const;

if (program === "rig") {
  rmSync("dist/bin", { recursive: true, force: true });
  const { metafile } = await build({
    ...common,
    entryPoints: { diffrig: "dist/spellgrid/main.js" },
    outdir: "dist/bin",
    splitting: true,
    metafile: true,
    // These are loaded only on demand.
    external: ["zod", "cli-progress"],
    // The CommonJS dependencies call `require`.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  });
  const packages = new Set(
    Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const files = readdirSync(folder);
    // A package with no licence file gives its terms in its README.
    const terms = files.find((file) => /^licen[cs]e/i.test(file)) ?? "README.md";
    return `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(folder, terms), "utf8")}`;
  });
  writeFileSync("dist/bin/THIRD-PARTY.txt", notices.join(`\n${"-".repeat(80)}\n`));
} else {
  const code = `${program}/dist`;
  // A module finds the stock cards from its own place, so it keeps that place in the bundle.
  const keepPlaces: Plugin = {
    name: "keep-places",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.js$/ }, ({ path }) => {
        const place = `new URL(${JSON.stringify(relative(code, path))}, import.meta.url).href`;
        return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", place) };
      }),
  };
  await build({ ...common, entryPoints: [`${code}/cli.js`], outfile: `${code}/cli.bundle.mjs`, plugins: [keepPlaces] });
}
