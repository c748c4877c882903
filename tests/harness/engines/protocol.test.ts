// One engine's process at a time. No test here asks a sound engine to answer within a short time.
import { describe, expect, test } from "vitest";
import { Request } from "../../../harness/engines/engine.js";
import { openCommand, withEngine } from "../../../harness/engines/open.js";
import { parseReply } from "../../../harness/engines/reply.js";
import { adder, lifeline } from "../../support/cli.js";
import { LIMITS } from "../../support/rig.js";

const requestFor = (...script: string[]) => new Request({ setup: { start: 0 }, script });
const answersTo = (command: string, requests: Request[], limits = { ...LIMITS, maxReplyBytes: 2 ** 20 }) =>
  withEngine({ command }, limits, (engine) => Promise.all(requests.map((request) => engine.ask(request))));

test.each([
  ["Adder 1.0 ready", 'not JSON: "Adder 1.0 ready"'],
  ["null", "no object"],
  ['{"id":-1,"frames":["",""]}', "the wrong id"],
  ['{"id":ID,"frames":[""]}', "wrong number of frames: 1, not 2"],
  ['{"id":ID,"frames":["",2]}', "neither frames nor an error"],
  ['{"id":ID,"frames":["",""],"error":"both"}', "neither frames nor an error"],
  ['{"id":ID,"frames":["","\xe9"]}', "not UTF-8"],
])("the reply %s is refused", (line, problem) => {
  const request = requestFor("add 1");
  expect(parseReply(Buffer.from(line.replace("ID", String(request.id)), "latin1"), request)).toContain(problem);
});

test("a reply's further fields are kept only if the request had some", () => {
  const replyTo = (request) => parseReply(Buffer.from(`{"id":${request.id},"frames":[""],"keys":["k"]}`), request);
  expect(replyTo(requestFor())).toEqual({ frames: [""] });
  expect(replyTo(new Request({ setup: 0, script: [] }, { keys: true })).extra.keys).toEqual(["k"]);
});

test("a request escapes the characters at which some readers split lines", () => {
  expect(requestFor("\u2028\u2029").line).toContain(String.raw`["\u2028\u2029"]`);
});

test.each([
  ["mid-line", { message: "exited with code 3 in mid-line", stderr: "out of cheese" }],
  ["wrong-id", { message: expect.stringContaining("wrong id") }],
  ["flood-out", { message: "answered more than the limit: 1048576 bytes" }],
  ["exit-127", { exitCode: 127 }],
])("the fault %s is a crash of its case, and the cases behind it go to a new process", async (fault, crash) => {
  const answers = await answersTo(
    adder(fault),
    ["add 1", "add 13", "add 2"].map((line) => requestFor(line)),
  );
  expect(answers).toMatchObject([
    { frames: ["sum 0", "sum 1\nlast 1"] },
    { fault: "crash", ...crash },
    { frames: { length: 2 } },
  ]);
});

describe("a hang", () => {
  test.each([
    ["floods standard error", adder("flood-err")],
    ["has no batch mode", adder("sleep", "--once", "{setup}")],
  ])("is told of an engine that %s", async (_, command) => {
    const hanging = Object.assign(requestFor("add 13"), { timeoutMs: 1 });
    expect((await answersTo(command, [requestFor(), hanging]))[1]).toMatchObject({ fault: "hang" });
  });

  test("kills the engine behind a shell wrapper", async () => {
    const line = await lifeline();
    const engine = openCommand({ command: `sh -c "${adder("sleep", "--hold", line.path)}; echo done"` }, LIMITS);
    await engine.ask(requestFor());
    expect(await engine.ask(Object.assign(requestFor("add 13"), { timeoutMs: 1 }))).toMatchObject({ fault: "hang" });
    await line.released;
    engine.close();
  });

  test("is not told of an engine that only starts more slowly than the timeout", async () => {
    expect(await answersTo(adder("slow-start"), [requestFor()], { ...LIMITS, timeoutMs: 1 })).toEqual([
      { frames: ["sum 0"] },
    ]);
  });
});

test("a command that cannot start is an error, not an answer", async () => {
  await expect(answersTo("no-such-engine batch", [requestFor()])).rejects.toThrow(/cannot start the engine.*not found/);
});

test.each([[[]], [["--once", "{setup}"]]])(
  "closing an engine rejects its open and its later requests, with %j",
  async (mode) => {
    const engine = openCommand({ command: adder("sleep", ...mode) }, LIMITS);
    await engine.ask(requestFor());
    const open = [engine.ask(requestFor("add 13")), engine.ask(requestFor())];
    engine.close();
    const ended = await Promise.allSettled([...open, engine.ask(requestFor())]);
    expect(ended.map(({ reason }) => reason?.name)).toEqual(["Stopped", "Stopped", "Stopped"]);
  },
);
