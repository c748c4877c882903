/** Compiles the TypeScript files of a game into one ES module, which Node then loads. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { badInput, messageOf } from "../core/errors.js";
import { bundle } from "./bundler.js";
import { scratchFolder } from "./reaper.js";

const TYPESCRIPT = /\.[cm]?tsx?$/;

/** With these options, the bundler finds the files that Node would. */
export const AS_NODE: BuildOptions = {
  bundle: true,
  platform: "node",
  format: "esm",
  conditions: [],
  mainFields: ["main"],
  // Node runs every import, whatever a package says of its side effects.
  ignoreAnnotations: true,
  logLevel: "silent",
};

/** CommonJS's names for where a file lies. A file that uses one gets a `__diffrig` of its own to hold their values. */
const PLACE_NAMES = {
  __dirname: "__diffrig.dirname",
  __filename: "__diffrig.filename",
  "require.resolve": "__diffrig.resolve",
};

const NO_RESOLVE = "__diffrigNoResolve";

/** The bundler makes each literal name a whole path. A computed one is refused, since the file that asked is not known. */
const BANNER = `import { createRequire as __requireAt, isBuiltin as __isBuiltin } from "node:module";
const require = (name) => {
  if (name.startsWith("/") || __isBuiltin(name)) return __requireAt(import.meta.url)(name);
  throw new Error(\`require("\${name}"): in TypeScript, pass a computed name through require.resolve\`);
};`;

/** The bundler renames the second class of one name, and an Error's class shows in its frame. This names each as it was. */
function namingOfClasses(text: string): string {
  const names = [...text.matchAll(/^(?:export )?(?:default )?(?:abstract )?class (\w+)\b.*\bextends\b/gm)].map(
    ([, name]) => name,
  );
  const naming = (name: string): string =>
    `\n;try { if (/^_?${name}\\d*$/.test(${name}.name)) Object.defineProperty(${name}, "name", { value: "${name}" }); } catch {}`;
  return names
    .filter((name) => name !== "extends")
    .map(naming)
    .join("");
}

const inPlace: Plugin = {
  name: "in-place",
  setup({ onResolve, onLoad, resolve }) {
    // JavaScript stays out of the bundle, and Node loads it from where it lies.
    onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === "entry-point" || path.startsWith("data:")) return undefined;
      const found = await resolve(path, { kind, resolveDir, pluginData: true });
      if (!found.path || found.external || TYPESCRIPT.test(found.path) || found.path.endsWith(".json"))
        return undefined;
      return {
        path: kind === "require-call" ? found.path : pathToFileURL(found.path).href + found.suffix,
        external: true,
      };
    });
    onLoad({ filter: TYPESCRIPT }, ({ path }) => {
      const place = { dirname: dirname(path), filename: path, url: pathToFileURL(path).href };
      const text = readFileSync(path, "utf8").replace(/^#!/, "//");
      const own = `const __diffrig = { ...${JSON.stringify(place)}, resolve: __requireAt(${JSON.stringify(path)}).resolve };`;
      // As an import it is ready even for a file in a circle of imports, which may be called before it has run.
      const meta = `import __diffrigMeta from "data:application/json,${encodeURIComponent(JSON.stringify(place))}";`;
      // They go on the first line, so that every line keeps its number.
      const usesPlace = Object.keys(PLACE_NAMES).some((name) => text.includes(name));
      const contents = `${text.includes("import.meta") ? meta : ""}${usesPlace ? own : ""}${text}`;
      return { contents: contents + namingOfClasses(text), loader: path.endsWith("x") ? "tsx" : "ts" };
    });
  },
};

/** Returns a file that Node can import: the source itself, or for TypeScript a scratch file with a source map. */
export async function importable(source: string, where = source): Promise<string> {
  if (!TYPESCRIPT.test(source)) return source;
  const outfile = join(scratchFolder(), "game.mjs");
  const output: BuildOptions = { outfile, target: "node20", sourcemap: true, banner: { js: BANNER } };
  const define = { ...PLACE_NAMES, "import.meta": "__diffrigMeta", "import.meta.resolve": NO_RESOLVE };
  await bundle({ ...AS_NODE, ...output, define, entryPoints: [source], plugins: [inPlace] }).catch((error) => {
    throw badInput(`${where}: cannot be compiled: ${messageOf(error)}`);
  });
  // Both engines would throw alike, and so agree.
  if (readFileSync(outfile, "utf8").includes(NO_RESOLVE))
    throw badInput(`${where}: TypeScript cannot use import.meta.resolve here; use require.resolve`);
  return outfile;
}
