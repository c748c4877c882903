// The report page in Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, describe, expect } from "vitest";

const browserPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((dir) => join(dir, "chromium"))
  .find(existsSync);

// `npm test` must work on a machine with no browser, but says what it left out. In CI these tests fail without one.
const canBrowse = browserPath !== undefined || process.env.CI !== undefined;
if (!canBrowse) process.stderr.write("The report page is NOT tested: there is no chromium on PATH.\n");

export const PHONE = { viewport: { width: 390, height: 800 } };

/** A run fingerprints all that its test file imports. A computed name keeps this large package out of that. */
const DRIVER = "playwright-core";

let launched;
let errors: string[] = [];

export function inChromium(name: string, tests: () => void) {
  describe.runIf(canBrowse)(name, () => {
    afterEach(async () => {
      for (const context of (await launched)?.contexts() ?? []) await context.close();
      const thrown = errors;
      errors = [];
      expect(thrown).toEqual([]);
    });
    afterAll(async () => {
      await (await launched)?.close();
      launched = undefined;
    });
    tests();
  });
}

export async function blankPage(options = {}) {
  expect(browserPath, "chromium must be on PATH").toBeDefined();
  launched ??= import(DRIVER).then(({ chromium }) => chromium.launch({ executablePath: browserPath }));
  const page = await (await launched).newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.on("pageerror", (error) => errors.push(error.message));
  return page;
}

/** The report of the run in that folder. `ready` is what it must show before the test goes on. */
export async function open(dir: string, hash = "", { ready = ".pane", ...options } = {}) {
  const page = await blankPage(options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(dir, "report.html")).href + hash);
  await page.locator(ready).first().waitFor();
  return Object.assign(page, {
    requested: requests,
    texts: (selector: string) => page.locator(selector).locator("visible=true").allInnerTexts(),
    hash: () => page.evaluate(() => location.hash),
    copied: () => page.evaluate(() => navigator.clipboard.readText()),
    /** For each match: whether its start is on the screen, with nothing over it and no box cutting it off. */
    inView: (selector: string) =>
      page.locator(selector).evaluateAll((all) =>
        all.map((one) => {
          const { left, top, height } = one.getClientRects()[0];
          return one.contains(document.elementFromPoint(left + 2, top + height / 2));
        }),
      ),
  });
}
