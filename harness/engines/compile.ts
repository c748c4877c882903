/** Compiles a TypeScript game into one ES module, which Node then loads. So imports and decorators keep their exact meaning. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { badInput, messageOf } from "../core/errors.js";
import { scratchFolder } from "./reaper.js";

const TYPESCRIPT = /\.[cm]?tsx?$/;

/** With these options, the bundler finds the files that Node would. */
export const AS_NODE: BuildOptions = {
  bundle: true,
  platform: "node",
  format: "esm",
  conditions: [],
  mainFields: ["main"],
  logLevel: "silent",
};

/** The names that tell a file where it lies. Each file gets a `__here` of its own, so they keep their values in the bundle. */
const PLACE_NAMES = {
  __dirname: "__here.dirname",
  __filename: "__here.filename",
  "import.meta.dirname": "__here.dirname",
  "import.meta.filename": "__here.filename",
  "import.meta.url": "__here.url",
  "require.resolve": "__here.resolve",
};

const inPlace: Plugin = {
  name: "in-place",
  setup({ onResolve, onLoad, resolve }) {
    // JavaScript stays out of the bundle, and Node loads it from where it lies.
    onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === "entry-point") return undefined;
      const found = await resolve(path, { kind, resolveDir, pluginData: true });
      if (!found.path || found.external || TYPESCRIPT.test(found.path) || found.path.endsWith(".json"))
        return undefined;
      return { path: kind === "require-call" ? found.path : pathToFileURL(found.path).href, external: true };
    });
    onLoad({ filter: TYPESCRIPT }, ({ path }) => {
      const place = JSON.stringify({ dirname: dirname(path), filename: path, url: pathToFileURL(path).href });
      const here = `const __here = { ...${place}, resolve: __requireAt(${JSON.stringify(path)}).resolve };`;
      // It goes on the first line, so that every line keeps its number.
      const contents = here + readFileSync(path, "utf8").replace(/^#!/, "//");
      return { contents, loader: path.endsWith("x") ? "tsx" : "ts" };
    });
  },
};

/** Returns a file that Node can import: the source itself, or for TypeScript a scratch file with a source map. */
export async function importable(source: string, where = source): Promise<string> {
  if (!TYPESCRIPT.test(source)) return source;
  const { build } = await import("esbuild");
  const outfile = join(scratchFolder(), "game.mjs");
  const js = `import { createRequire as __requireAt } from "node:module"; const require = __requireAt(${JSON.stringify(source)});`;
  const output: BuildOptions = { outfile, target: "node20", sourcemap: true, banner: { js }, define: PLACE_NAMES };
  await build({ ...AS_NODE, ...output, entryPoints: [source], plugins: [inPlace] }).catch((error) => {
    throw badInput(`${where}: cannot be compiled: ${messageOf(error)}`);
  });
  return outfile;
}
