import { hash } from "node:crypto";
import { MECHANICS } from "../../generators/registry.js";
import { SIZES } from "../../harness/core/case.js";
import { Random } from "../../harness/core/random.js";
import spellGrid from "../../spellgrid/game.js";

/** A hash of the first seeds' cases for each size. tests/generators keeps those of each generator version. */
export function seedDigests(): string {
  const mechanics = MECHANICS.map(({ name }) => name);
  const digests = SIZES.map((size) => {
    const cases = Array.from({ length: size === "max" ? 3 : 100 }, (_, i) =>
      spellGrid.generate(i + 1, { mechanics, size, random: new Random(i + 1) }),
    );
    return `${size} ${hash("sha1", JSON.stringify(cases))}\n`;
  });
  return digests.join("");
}
