import fc from "fast-check";
import { expect, test } from "vitest";
import { ReplyWriter } from "../../engine-a/src/reply-writer.js";

function written(frames: string[][]): string {
  const writer = new ReplyWriter();
  for (const lines of frames) writer.writeFrame(lines);
  return writer.finish().toString();
}

const stringified = (frames: string[][]) => `${frames.map((lines) => JSON.stringify(lines.join("\n"))).join("")}\n`;

test("CLI-3: a frame is written as JSON.stringify writes it, whatever frames came before", () => {
  // There are few lines, so that they often come again at the same place.
  const line = fc.constantFrom("", "a", '"a"\\', "a\nb", '"\t', "\x7f", "é", "🐍", "\ud83d", "\udc0d");
  const frames = fc.array(fc.array(line, { maxLength: 5 }), { minLength: 10, maxLength: 30 });
  const property = fc.property(frames, (some) => {
    expect(written(some)).toBe(stringified(some));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each(["a", '"', "\x01", "€"])("CLI-3: a reply full of %j may outgrow its buffer", (character) => {
  const long = character.repeat(200_000);
  const frames = [["a", long], ["b", long], [long], ["b", long, long]];
  expect(written(frames) === stringified(frames)).toBe(true);
});
