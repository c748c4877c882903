import { basename } from "node:path";
import { expect, test } from "vitest";
import { withPair } from "../../harness/engines/lineup.js";
import { filesIn, readCase } from "../../harness/files/cases.js";
import { examine } from "../../harness/findings/check.js";
import { rigWith } from "../support/rig.js";

const rig = await rigWith();

// `diffrig keep` adds a file here, and with it a test.
test.each(filesIn(import.meta.dirname, ".json").map((file) => [basename(file, ".json"), file]))(
  "%s",
  async (_, file) => {
    const kept = await readCase(file);
    expect(kept.expect).toBeDefined();
    expect((await withPair(rig, (pair) => examine(pair, kept, rig.game.relations))).failure).toBeUndefined();
  },
);
