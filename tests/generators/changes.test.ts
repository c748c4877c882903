import { expect, test } from "vitest";
import { changesOf } from "../../generators/frames/changes.js";

test("a tile that only shifts with its column has not changed", () => {
  const before = ["  baba . rock", "  .    . #3"];
  const after = ["  . baba:right rock", "  . .          #3"];
  expect(changesOf(before, after)).toEqual([
    { was: "baba", is: "." },
    { was: ".", is: "baba:right" },
  ]);
});
