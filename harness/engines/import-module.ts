import { pathToFileURL } from "node:url";

export async function defaultExportOf(file: string): Promise<unknown> {
  const { default: exported } = await import(pathToFileURL(file).href);
  // Compilers mark CommonJS that was made from an ES module, whose default export is then one level further in.
  return exported?.__esModule ? exported.default : exported;
}
