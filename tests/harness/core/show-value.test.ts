import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { showValue } from "../../../harness/core/show-value.js";
import { Transcript } from "../../../harness/core/transcript.js";

const show = (value: unknown) => showValue("result", value);

test("it has one value a line, ignores the order of keys, and survives a cycle", () => {
  const value = { b: [1], a: {} };
  Object.assign(value.a, { up: value });
  expect(showValue("state", value)).toBe("state.a.up: a cycle back to state\nstate.b[0]: 1");
});

describe("two values print the same if and only if Node calls them deeply equal", () => {
  const KEYS = ["a", "b", "a.b", "a b", "0", Symbol("a"), Symbol("b")];
  const PLAIN = [
    undefined,
    null,
    true,
    Number.NaN,
    0,
    -0,
    1,
    1n,
    "",
    "1",
    "a\nb",
    "{}",
    "a function",
    KEYS[5],
    KEYS[6],
  ];
  class OwnError extends Error {}

  /** Builds a value from a list of small numbers. Two lists that differ in one place give values that differ little. */
  function valueFrom(next: () => number, depth = 0): unknown {
    const pick = (items) => items[next() % items.length];
    const inner = () => valueFrom(next, depth + 1);
    const some = (make) => Array.from({ length: next() % 3 }, make);
    const bytes = () => Uint8Array.from(some(() => next() % 2));
    const withFields = (value, keys = KEYS.filter((key) => key !== "0")) =>
      Object.assign(value, Object.fromEntries(some(() => [pick(keys), inner()])));
    if (depth > 2 || next() % 4 === 0) return pick(PLAIN);
    return pick([
      () => withFields({}, KEYS),
      () => withFields(some(inner)),
      () => Array(next() % 3),
      () => withFields(new Map(some(() => [inner(), inner()]))),
      () => withFields(new Set(some(inner))),
      () => withFields(new Date(next() % 2)),
      () => withFields(RegExp(pick(["a", "b"]), pick(["", "g"]))),
      () => Object(pick([0, -0, 1, "1", "0", true, "true", 1n])),
      () => withFields(pick([Uint8Array, Int8Array, Buffer]).from(bytes())),
      () => pick([(buffer) => buffer, (buffer) => new DataView(buffer)])(bytes().buffer),
      () => withFields(new (pick([Error, TypeError, OwnError]))(pick(["x", "y"]), { cause: inner() })),
      () => new AggregateError(some(inner)),
    ])();
  }
  const built = (numbers: number[]) => {
    const left = [...numbers];
    return valueFrom(() => left.shift() ?? 0);
  };

  test("on values that differ in one choice", () => {
    const numbers = fc.array(fc.noBias(fc.nat(419)), { minLength: 30, maxLength: 30 });
    const property = fc.property(numbers, fc.nat(15), fc.nat(419), (first, at, other) => {
      const pair = () => [first, first.with(at, other)].map(built);
      const [x, y] = pair().map(show);
      expect(x === y, `${x}\n\n${y}`).toBe(isDeepStrictEqual(...pair()));
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.VALUE_RUNS ?? 3000) });
  });

  test("and a transcript prints each as it was, and is the same as another only if the values are", () => {
    // These numbers lean to bare lists and objects, which a transcript notes without printing.
    const numbers = fc.array(fc.noBias(fc.oneof(fc.constantFrom(0, 1, 4, 8, 12, 13), fc.nat(419))), { minLength: 30 });
    const property = fc.property(numbers, fc.nat(15), fc.nat(419), (first, at, other) => {
      const pair = () => [first, first.with(at, other)].map((own) => built([1, ...own]));
      const [x, y] = pair().map((value) => {
        const transcript = new Transcript();
        transcript.addValue("result", value);
        transcript.endFrame();
        if (value instanceof Object) Reflect.set(value, "later", 1);
        return transcript;
      });
      expect([...x.frames, ...y.frames]).toEqual(pair().map(show));
      expect(!x.isSameAs(y) || isDeepStrictEqual(...pair())).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.VALUE_RUNS ?? 3000) });
  });
});

function* yielding(items, error?) {
  yield* items;
  if (error) throw error;
}
const failing = () => {
  throw new Error("no");
};

test.each([
  ["item 10,001 of an iterable", (n) => yielding([...Array(10_000).fill(0), n])],
  ["what a generator yields before it throws", (n) => yielding([n], new Error("no"))],
  ["an iterable's own field", (n) => ({ n, [Symbol.iterator]: () => yielding([]) })],
  ["a field beside a getter that throws", (n) => Object.defineProperty({ n }, "a", { enumerable: true, get: failing })],
  [
    "what a generator returns",
    (n) =>
      (function* () {
        yield 0;
        return n;
      })(),
  ],
  [
    "the getter of a class with no fields",
    (n) =>
      new (class {
        get zone() {
          return n;
        }
      })(),
  ],
  ["a URL", (n) => new URL(`https://example.com/${n}`)],
  ["Headers", (n) => new Headers({ n })],
  ["a DOMException", (n) => new DOMException("no", `N${n}`)],
])("%s shows", (_, make) => {
  const [first, again, other] = [1, 1, 2].map(make).map(show);
  expect([first === again, first === other]).toEqual([true, false]);
});

class Money {
  #cents = 1;
  get cents() {
    return this.#cents;
  }
  toJSON() {
    return this.#cents;
  }
}
const secrets = new WeakMap();
const keep = (owner, map) => map.set(owner, 2);
class Compiled {
  open = 1;
  constructor() {
    keep(this, secrets);
  }
}
function Boxed() {
  secrets.set(this, 2);
}
Boxed.prototype.get = function () {
  return secrets.get(this);
};

test.each(
  [
    [{ price: new Money() }, "result.price is an instance of Money, which has private fields"],
    [new Compiled(), "result is an instance of Compiled, which has private fields"],
    [new Boxed(), "result is an instance of Boxed, which has private fields"],
    [new Response(null, { status: 404 }), "result is an instance of Response, whose state"],
    [[Promise.resolve(1)], "result[0] is a promise. Await it"],
    [(async function* () {})(), "result is an async iterable"],
    [new WeakMap(), "result is an instance of WeakMap, whose state"],
    [() => 1, "result is a function"],
    [{ get: () => 1 }, "result is an object of functions alone"],
    [Array.from({ length: 5000 }).reduce((next) => ({ next }), 1), "more than 1000 levels deep"],
    [{ [Symbol.iterator]: () => ({ next: () => ({ value: 1 }) }) }, "more than 100000 items"],
    [new Proxy({}, { ownKeys: failing }), 'result is an object that throws "no"'],
  ].map(([value, message]) => [message, () => value]),
)("it refuses: %s", (message, value) => {
  expect(() => show(value())).toThrow(message);
});

test("it ignores the class of an object, with its methods, and the code of a function beside data", () => {
  class Plain {
    x = 1;
    #twice() {
      return "#fff";
    }
    twice() {
      return secrets.has(this) || this.#twice();
    }
  }
  expect(show(new Plain())).toBe(show({ x: 1 }));
  expect(show({ x: 1, done: () => 1 })).toBe(show({ x: 1, done: () => 2 }));
});
