import { pathToFileURL } from "node:url";
import { cacheFolder } from "../files/package.js";

export const TYPESCRIPT = /\.[cm]?tsx?$/;

/** Loads a user's module. Node loads JavaScript, and jiti loads TypeScript, in place and with its lines kept. */
export async function defaultExportOf(file: string): Promise<unknown> {
  if (TYPESCRIPT.test(file)) {
    const { createJiti } = await import("jiti");
    const options = { fsCache: cacheFolder("compiled"), moduleCache: false, tsconfigPaths: true, jsx: true };
    return createJiti(file, options).import(file, { default: true });
  }
  const { default: exported } = await import(pathToFileURL(file).href);
  // Compilers mark CommonJS that was made from an ES module, whose default export is then one level further in.
  return exported?.__esModule ? exported.default : exported;
}
