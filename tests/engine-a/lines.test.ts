import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { inputLines } from "../../engine-a/src/lines.js";

async function linesOf(...chunks: Buffer[]): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of inputLines(Readable.from(chunks))) lines.push(line);
  return lines;
}

test("lines are the same wherever the input is cut, and only the first byte-order mark is dropped", async () => {
  const input = Buffer.from("\uFEFFa🐍\n\n\uFEFFé\r\nlast");
  for (let cut = 0; cut <= input.length; cut++) {
    expect(await linesOf(input.subarray(0, cut), input.subarray(cut))).toEqual(["a🐍", "", "\uFEFFé\r", "last"]);
  }
});

test("a byte-order mark alone is no line", async () => {
  expect(await linesOf(Buffer.from("\uFEFF"))).toEqual([]);
});

test("bytes that are not UTF-8 are read as by the WHATWG Encoding Standard", async () => {
  const input = Buffer.from("f09f900a" + "eda080c080ff0a" + "61e282", "hex");
  expect(await linesOf(input)).toEqual(new TextDecoder().decode(input).split("\n"));
});
