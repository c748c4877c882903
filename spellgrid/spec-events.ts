import { join } from "node:path";
import { readText } from "../harness/files/json.js";
import { PACKAGE } from "../harness/files/package.js";

/** The events of OUT-5. They come from the spec itself, so `reach` shows a new one as missing before any module makes it. */
export function specEvents(): string[] {
  const rule = readText(join(PACKAGE.root, "docs/spec/protocol.md")).split("**OUT-5**")[1];
  const examples = rule.match(/^\| `[^|]*/gm) ?? [];
  return [...new Set(examples.join("").match(/(?<=[|,] `)[A-Z]\w+/g))].sort();
}
