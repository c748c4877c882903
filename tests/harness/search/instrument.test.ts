import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Counters } from "../../../harness/engines/tracing/counters.js";
import { instrument } from "../../../harness/engines/tracing/instrument.js";
import { recordsIn } from "../../../harness/engines/tracing/record.js";

const OPTIONS = { id: 0, withComparisons: true, skipped: [] };

function traced(source: string, ...args: unknown[]) {
  const [counters, module] = [new Counters(), { exports: undefined }];
  const { code, outline } = instrument(source, OPTIONS);
  runInNewContext(code, { module, exports: {}, __diffrigTracer: counters });
  counters.start(true);
  const result = typeof module.exports === "function" ? module.exports(...args) : module.exports;
  const [[, trace]] = recordsIn(counters.take(1).buffer);
  return { result, code, outline, ...trace };
}

// Each result is the language's own.
test.each([
  ["a directive", '"use strict"\nreturn (function () { return this; })() === undefined', true],
  ["no semicolons", "let n = 0\nif (n) n = 5\nn++\nif (n) n += 2\nelse n = 9\nreturn n", 3],
  ["a dangling else", "if (1) if (0) return 1; else return 2; return 3", 2],
  ["minified words", 'switch("a"){case"b":case"a":return"a"==="a";default:}', true],
  ["a label", "let n = 0; out: for (;;) for (;;) { if (++n > 2) break out; continue out; } return n", 3],
  ["do and while", "let n = 0; do n++; while (n < 3) return n", 3],
  ["a chain that ends early", 'const a = null; return a?.b.includes("x")', undefined],
  ["a receiver", "const o = { n: 4, get(k) { return this.n + k; } }; return o.get(1)", 5],
  [
    "super",
    "class A { has(x) { return x; } } class B extends A { has(x) { return super.has(x); } } return new B().has(7)",
    7,
  ],
  ["a sequence as an operand", "return (1, 2) === 2", true],
  ["an object from an arrow", "return (() => ({ a: 1 }))().a", 1],
  ["a default value", "const f = (a = 1 < 2 ? 3 : 4) => a; return f()", 3],
  ["a generator", "function* g() { return (yield 1) === 2; } const i = g(); i.next(); return i.next(2).value", true],
  ["one conversion", "let n = 0; const o = { valueOf: () => ++n }; o < 5; return n", 1],
  [
    "a getter in a list",
    "let n = 0; const a = Object.defineProperty([], 0, { get: () => ++n }); a.includes(9); return n",
    1,
  ],
  ["a function's name", "const f = () => 0; let g; g ||= function () {}; return f.name + g.name", "fg"],
  ["a hoisted function", "if (0) return 0; return f(); function f() { return 6; }", 6],
  ["catch and finally", "try { throw 1 } catch { return 2 } finally {}", 2],
  ["a comment at the end", "return 1 // one", 1],
])("instrumenting keeps the meaning of %s", (_, body, result) => {
  const source = `module.exports = function () { ${body}\n}`;
  expect(traced(source).result).toBe(result);
  expect(traced(source).code.split("\n").length - 2).toBe(source.split("\n").length);
});

test("an instrumented library gives the same answers", () => {
  const require = createRequire(import.meta.url);
  const source = readFileSync(require.resolve("dayjs"), "utf8").replace(/$/, "\n;const d = module.exports;");
  const asked = `${source} module.exports = () => d("2024-01-31").add(1, "month").format("YYYY-MM-DD ddd");`;
  expect(traced(asked).result).toBe("2024-02-29 Thu");
});

test("a trace has each branch with its count, and the operands that differed", () => {
  const source = 'module.exports = (s) => { for (const c of s) if (c === "x") return 1; return s.startsWith("go"); }';
  const { branches, outline, operands } = traced(source, "ab");
  const counts = Array.from({ length: branches.length / 2 }, (_, i) => {
    const { start, end } = outline.branches[branches[2 * i]];
    return [source.slice(start, end).slice(0, 8), branches[2 * i + 1]];
  });
  expect(counts).toEqual([
    ["(s) => {", 1],
    ["if (c ==", 2],
    ["", 2],
    ["return s", 1],
  ]);
  expect(operands).toEqual([
    ["a", "x"],
    ["b", "x"],
    ["ab", "go"],
  ]);
});

test("text that is no JavaScript is left alone", () => {
  expect(instrument("let a: number = 1", OPTIONS)).toBeUndefined();
});

test("operands come from an optional call, and name a field that was missing", () => {
  const { operands } = traced('module.exports = (s) => s?.startsWith("go") || ({}).mode === "fast"', "ab");
  expect(operands).toEqual([
    ["ab", "go"],
    ["", "fast"],
    ["", "mode"],
  ]);
});
