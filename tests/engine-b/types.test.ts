import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENGINE, folderOf } from "./support.js";

test("a program without Node's types compiles against the library's declarations", () => {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", lib: ["es2023"], types: [] };
  const folder = folderOf({
    "tsconfig.json": JSON.stringify({ compilerOptions: { ...compilerOptions, skipLibCheck: false } }),
    "user.mts": `
      import { type Game, newGame, type Target } from ${JSON.stringify(join(ENGINE, "dist/index.js"))};
      const game: Game = newGame({ combat: true });
      const defender: Target = "hero1";
      game.attack(1, defender);
      // @ts-expect-error This fails only while the declarations are really read.
      game.step("sideways");
    `,
  });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
