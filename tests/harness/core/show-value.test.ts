import { expect, test } from "vitest";
import { showValue } from "../../../harness/core/show-value.js";

test("a value as text tells apart what JSON does not", () => {
  const plain = [undefined, null, Number.NaN, 0, -0, 1, 1n, "1", [], {}, [undefined], Array(1)];
  const values = [...plain, new Map(), new Set(), new Set([1]), new Map([[1, 1]])];
  expect(new Set(values.map((value) => showValue("result", value))).size).toBe(values.length);
});

test("it has one value a line, ignores the order of keys, and survives a cycle", () => {
  const value = { b: [1], a: {} };
  Object.assign(value.a, { up: value });
  expect(showValue("state", value)).toBe("state.a.up: a cycle back to state\nstate.b[0]: 1");
});
