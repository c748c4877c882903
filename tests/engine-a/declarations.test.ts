import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ENGINE } from "./support.js";

test("the public declarations compile without Node's types", () => {
  const program = ts.createProgram([join(ENGINE, "dist", "index.d.ts")], {
    types: [],
    lib: ["lib.es2020.d.ts"],
    module: ts.ModuleKind.NodeNext,
    strict: true,
    skipDefaultLibCheck: true,
  });
  const errors = ts
    .getPreEmitDiagnostics(program)
    .map((error) => ts.flattenDiagnosticMessageText(error.messageText, " "));
  expect(errors).toEqual([]);
  // A reference in a declaration would load Node's types here, where they are installed.
  expect(program.getSourceFiles().filter(({ fileName }) => fileName.includes("@types/"))).toEqual([]);
}, 60_000);
