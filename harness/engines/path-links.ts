/** A name on `PATH` may be a link into the checkout, as `npm link` makes. In a copy it must lead to that commit's file. */
import { existsSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isFile } from "./named-paths.js";
import { scratchFolder } from "./reaper.js";
import { isInside, type Tree } from "./tree.js";

/** Returns the path with a folder in front that has a twin of each such link. A twin keeps its name, which a program may go by. */
export function pathWithTwins(tree: Tree, path = ""): string {
  const folders = path.split(delimiter).filter((folder) => isAbsolute(folder) && existsSync(`${folder}/`));
  const links = folders.flatMap((folder, i) => {
    // A folder of the checkout is led into the copy as a whole.
    const entries = isInside(realpathSync(folder), tree.top) ? [] : readdirSync(folder, { withFileTypes: true });
    return entries
      .filter((entry) => entry.isSymbolicLink() && isFile(join(folder, entry.name)))
      .map(({ name }) => ({ name, real: realpathSync(join(folder, name)) }))
      .filter(
        ({ name, real }) => isInside(real, tree.top) && !folders.slice(0, i).some((one) => isFile(join(one, name))),
      );
  });
  if (links.length === 0) return path;
  const twins = scratchFolder();
  for (const { name, real } of links) {
    // A link to nothing would be passed over, and today's be found.
    if (isFile(tree.at(real))) symlinkSync(tree.at(real), join(twins, name));
    else
      writeFileSync(join(twins, name), '#!/bin/sh\necho "$0: not found at this commit" >&2; exit 127\n', {
        mode: 0o755,
      });
  }
  return twins + delimiter + path;
}
