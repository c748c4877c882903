import { basename } from "node:path";
import { expect, test } from "vitest";
import { filesIn } from "../../harness/files/cases.js";
import { replay } from "../../spellgrid/index.js";

// `diffrig keep` adds a file here, and with it a test.
test.each(filesIn(import.meta.dirname, ".json").map((file) => [basename(file, ".json"), file]))(
  "%s",
  async (_, file) => {
    const { case: kept, failure } = await replay({ case: file, timeout: "2m" });
    expect([kept.expect === undefined, failure]).toEqual([false, undefined]);
  },
);
