import { expect, test } from "vitest";
import { UNNAMED_ERROR } from "../../../harness/core/case.js";
import { compare } from "../../../harness/findings/compare.js";

function failures(answers, { game = {}, ...fields } = {}) {
  const engines = answers.map((_, i) => ({ record: { name: "abc"[i] } }));
  return compare({ game, engines }, { setup: {}, script: [], ...fields }, answers);
}
const frames = (...texts: string[]) => ({ frames: texts });
const crash = { fault: "crash", message: "exited with code 1", stderr: "TypeError: bad 12" };

test("equal frames agree, and the first difference has its frame and symptom", () => {
  expect(failures([frames("sum 1"), frames("sum 1")])).toEqual([]);
  expect(failures([frames("sum 1", "sum 2"), frames("sum 1", "sum 3")])).toMatchObject([
    { verdict: "diverge", index: 1, symptom: "sum" },
  ]);
});

test("a later difference counts if it is in other lines, or if the engines were back in step", () => {
  const left = frames("sum 1\nlast 1", "sum 2\nlast 1", "sum 3\nlast 1", "sum 4\nlast 1");
  const indexesOf = (...right: string[]) => failures([left, frames(...right)]).map(({ index }) => index);
  expect(indexesOf("sum 9\nlast 1", "sum 9\nlast 1", "sum 9\nlast 1", "sum 9\nlast 1")).toEqual([0]);
  expect(indexesOf("sum 9\nlast 1", "sum 2\nlast 1", "sum 9\nlast 1", "sum 4\nlast 9")).toEqual([0, 2, 3]);
});

test("two crashes are no agreement, and a crash's symptom has its signature", () => {
  expect(failures([crash, crash])).toMatchObject([{ verdict: "crash" }]);
  expect(failures([frames(""), crash])[0].symptom).toBe("b exited with code 1: TypeError: bad N");
});

test("equal refusals agree only if the setup may be invalid, and an exit code matches any named one", () => {
  const [named, other, unnamed] = ["invalid level", "invalid card", UNNAMED_ERROR].map((error) => ({ error }));
  expect(failures([named, { ...named }])).toMatchObject([{ verdict: "invalid case" }]);
  expect(failures([named, unnamed], { invalid: true })).toEqual([]);
  for (const second of [other, frames("")])
    expect(failures([named, second], { invalid: true })).toMatchObject([{ verdict: "diverge", symptom: "setup" }]);
});

test("engines that agree have regressed if the kept output differs", () => {
  expect(failures([frames("sum 1"), frames("sum 1")], { expect: frames("sum 2") })).toMatchObject([
    { verdict: "regressed", index: 0 },
  ]);
});

test("a later divergence hides no step at which both engines have regressed, and is no regression itself", () => {
  const answers = [frames("sum 1", "last 1"), frames("sum 1", "last 2")];
  expect(failures(answers, { expect: frames("sum 2", "last 2") })).toMatchObject([
    { verdict: "regressed", index: 0 },
    { verdict: "diverge", index: 1 },
  ]);
});

test("of three engines, the one that stands alone is in the symptom", () => {
  expect(failures([frames("n 2"), frames("n 1"), frames("n 1")])).toMatchObject([{ alone: 0, symptom: "n (a alone)" }]);
  expect(failures([frames("n 1"), frames("n 2"), frames("n 3")])[0].symptom).toBe("n (a against b against c)");
});

test("what normalize removes is neither compared nor shown", () => {
  const game = { normalize: (frame: string) => frame.replace(/ at \d+/, "") };
  expect(failures([frames("n 1 at 5"), frames("n 1 at 6")], { game })).toEqual([]);
  expect(failures([frames("n 1 at 5"), frames("n 2 at 6")], { game })[0].answers).toEqual([
    frames("n 1"),
    frames("n 2"),
  ]);
});

test("a kept case has regressed just if it has a step at which no engine that answers is right", () => {
  const kept = frames("sum 0", "sum 0", "sum 0");
  const sums = ["sum 0", "sum 1", "sum 2"];
  const played = sums.flatMap((first) => sums.flatMap((second) => sums.map((third) => frames(first, second, third))));
  const all = [crash, { error: "invalid" }, { error: "too big" }, ...played];
  const pairs = all.flatMap((a) => all.map((b) => [a, b]));
  const lineups = [...pairs, ...pairs.flatMap((pair) => all.slice(0, 6).map((c) => [...pair, c]))];
  const misjudged = lineups.filter((answers) => {
    const replies = answers.filter((answer) => answer !== crash);
    const isLeft = (text, i) => replies.length > 0 && !replies.some((reply) => reply.frames?.[i] === text);
    const found = failures(answers, { script: ["add", "add"], expect: kept });
    return found.some(({ verdict }) => verdict === "regressed") !== kept.frames.some(isLeft);
  });
  expect(misjudged).toEqual([]);
});
