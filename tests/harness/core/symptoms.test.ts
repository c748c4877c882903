import { describe, expect, test } from "vitest";
import { crashPlace, crashSignature, masked } from "../../../harness/core/crash.js";
import { differingLabels, differingLines, labelOf, lineSymptom } from "../../../harness/core/lines.js";

test.each([
  ["sum 13", "sum"],
  ["state[2].key: 5", "state[].key"],
  ["  hit points = 3", "hit points"],
  ['result.get("k"): 1', "result.get()"],
  ["42", ""],
])("the label of %j is %j", (line, label) => {
  expect(labelOf(line)).toBe(label);
});

test("differing lines count copies, and are the moved ones if only the order differs", () => {
  expect(differingLines("a\na\nb", "a\nb\nc")).toEqual([["a"], ["c"]]);
  expect(differingLines("a\nb\nc", "b\na\nc")).toEqual([
    ["a", "b"],
    ["b", "a"],
  ]);
  expect(differingLabels("sum 1\nlast 1\nsame 1", "sum 2\nlast 2\nsame 1")).toEqual(["last", "sum"]);
});

describe("the symptom of two frames", () => {
  test.each([
    ["sum 13", "sum 14", "sum"],
    ["result: 0", "result: undefined", "result: a number against undefined"],
    ["result: 0", "result: -0", "result: a number against -0"],
    ["a: 1\nb: 2", "a: 1", "b: a line too few"],
    ["a: 1", "a: 1\nb: 2", "b: a line too many"],
    ["a: 1\nb: 2", "b: 2\na: 1", "a: another order"],
    ["state[0]: 1", "state: []", "state[]: a line too few"],
    ["result: 1", "threw: TypeError", "result: a value against throwing TypeError"],
    ['result: "<p>a</p>"', 'result: "<li>a</li>"', 'result: "<p" against "<li"'],
    ['result: "a"', 'result: "a "', 'result: the end against " "'],
    ["yes", "no", "text"],
    ["result: 0.3", "result: 0.30000000000000004", "result: a rounding error"],
    ["result: 0.3", "result: 0.3001", "result"],
    ["result: 9007199254740990", "result: 9007199254740991", "result"],
  ])("of %j and %j is %j", (a, b, symptom) => {
    expect(lineSymptom(a, b)).toBe(symptom);
  });

  test("holds nothing of the case's own numbers or places", () => {
    expect(lineSymptom("x: 1\nlist[7].n: 40", "x: 1\nlist[7].n: 41")).toBe(lineSymptom("list[0].n: 2", "list[0].n: 9"));
  });
});

describe("the signature of a crash", () => {
  const crash = (...lines: string[]) => ({ fault: "crash" as const, message: "", stderr: lines.join("\n") });

  test("on Node is the error and the three innermost frames that are not Node's own", () => {
    const frames = ["pop", "Queue.shift", "step", "serve"].map((name) => `    at ${name} (/src/queue.js:4:9)`);
    const stderr = crash("/src/queue.js:4", "RangeError: no room for 12", "    at Array.at (node:x:1:1)", ...frames);
    expect(crashSignature(stderr)).toBe("RangeError: no room for N in pop, Queue.shift, step");
  });

  test("in Python has the innermost frame first too", () => {
    const frames = ["main", "step"].flatMap((name) => [`  File "e.py", line 3, in ${name}`, "    code()"]);
    expect(crashSignature(crash("Traceback (most recent call last):", ...frames, "KeyError: 'rock'"))).toBe(
      "KeyError: '...' in step, main",
    );
  });

  test.each([
    ["thread 'main' (22063) panicked at src/m.rs:2:71:", "assertion `left == right` failed", "  left: 1"],
    ["thread 'main' panicked at src/m.rs:2:71:", "assertion `left == right` failed", "note: run with a backtrace"],
    ["thread 'main' panicked at 'assertion `left == right` failed', src/m.rs:2:71"],
  ])("of a Rust panic has its message: %s", (...lines) => {
    expect([crashSignature(crash(...lines)), crashPlace(crash(...lines))]).toEqual([
      "thread '...' panicked at m.rs:N:N: assertion `left == right` failed",
      "m.rs:2",
    ]);
  });

  test("of a Go panic has its frames, without the runtime's", () => {
    const stderr = crash(
      "panic: runtime error: index out of range [3] with length 0",
      "",
      "goroutine 1 [running]:",
      ...["panic({0x4847a0?, 0xc000016018?})", "\t/go/src/runtime/panic.go:783 +0x132"],
      ...[
        "main.(*Stack).Pop(...)",
        "\t/src/m.go:3",
        "example.com/game/rules.Step(0x3)",
        "\t/src/rules/step.go:4 +0x45",
      ],
    );
    expect([crashSignature(stderr), crashPlace(stderr)]).toEqual([
      "panic: runtime error: index out of range [N] with length N in main.(*Stack).Pop, rules.Step",
      "m.go:3",
    ]);
  });

  test("of an exhausted stack has no frames, and a hang has none at all", () => {
    const overflow = crash("RangeError: Maximum call stack size exceeded", "    at anywhere (/a.js:1:1)");
    expect([crashSignature(overflow), crashSignature({ ...overflow, fault: "hang" })]).toEqual(["call stack", ""]);
  });

  test("leaves out numbers, quoted values and folders", () => {
    expect(masked('cannot open "a b" at /tmp/x/level.json: 0xff, -1.5e3')).toBe("cannot open '...' at level.json: N");
  });
});
