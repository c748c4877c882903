import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { diffrig, fileWith, folder, PATIENTLY } from "../../support/cli.js";

const gameWith = (port: string, more = "", dir = folder()) =>
  fileWith(`export default { generate: () => 1, engines: { old: (n) => n, port: ${port} }, ${more} };`, "g.mjs", dir);
const ONE = '{"setup": 1}';

/** What a running command has printed so far. */
function heard(running) {
  let text = "";
  for (const stream of [running.stdout, running.stderr]) stream.on("data", (chunk) => (text += chunk));
  return () => text;
}

test.each([
  ["agree", "n", 0],
  ["differ", "n + 1", 1],
  ["crash", "process.exit(3)", 1],
])("all of standard error is shown once, when the engines %s", async (_, result, code) => {
  const port = `(n) => { for (let i = 1; i <= 2000; i++) console.error("line " + i); return ${result}; }`;
  const relation = 'relations: [{ name: "again", check: async (trace, rerun) => void (await rerun(trace.case)) }]';
  const { stderr, exitCode } = await diffrig("replay", ONE, "--game", gameWith(port, relation));
  expect([exitCode, stderr.split("\n")]).toEqual([code, Array.from({ length: 2000 }, (_, i) => `port: line ${i + 1}`)]);
});

test.each([
  [["end", "dammage 1 hero0"], {}, "both refused command 2, dammage 1 hero0: unknown command"],
  [[], { seed: 0 }, "both refused the setup: invalid level: "],
])("it says what both engines refused, and why: %j", async (script, setup, said) => {
  const { stdout, exitCode } = await diffrig("replay", fileWith({ setup, script, invalid: true }));
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining(said)]);
});

test("a step at which every function threw is a refusal too", async () => {
  const source = 'const f = (n) => { if (n < 0) throw new RangeError("too low"); return n; };';
  const game = fileWith(`${source} export default { generate: () => 1, engines: { f, g: f } };`, "g.mjs");
  const { stdout } = await diffrig("replay", '{"script": [1, -1]}', "--game", game);
  expect(stdout.split("\n").slice(1)).toEqual(["  both refused command 2, -1: it threw: too low"]);
});

test.each([
  ["a command", "(n) => n", "node port/e.js"],
  ["a command with a folder", "(n) => n", "cd port/e.js && node e.js"],
  ["a command with no batch mode", "(n) => n", "python3 port/e.js {setup}"],
  ["a plain program", '{ program: "true" }', "node port/e.js"],
])("%s whose file is not there is no finding", async (_, engine, command) => {
  const game = fileWith(`export default { generate: () => ({}), engines: { a: ${engine}, b: ${engine} } };`, "g.mjs");
  const { stderr, exitCode } = await diffrig("replay", '{"setup": {}}', "--game", game, "--b", command);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/cannot start the engine .*: .*port\/e.js/)]);
});

describe("--inspect", () => {
  /** Attaches to the engine, and returns the functions in which it paused. */
  const CLIENT = `const socket = new WebSocket(process.argv[1]);
    const send = (method) => socket.send(JSON.stringify({ id: 1, method }));
    socket.onopen = () => ["Debugger.enable", "Runtime.runIfWaitingForDebugger"].forEach(send);
    socket.onmessage = ({ data }) => {
      const { method, params } = JSON.parse(data);
      if (method === "Debugger.paused") { console.log(params.callFrames[0].functionName); send("Debugger.resume"); }
    };`;

  test("the engine waits for a debugger beyond the timeout, and the case then runs once", async () => {
    const game = gameWith("function port(n) { debugger; return n + 1; }");
    const replay = diffrig("replay", ONE, "--game", game, "--inspect", "port", "--timeout", "1s");
    const said = heard(replay);
    const url = await vi.waitUntil(() => /^port: Debugger listening on (ws:\S+)/m.exec(said())?.[1], PATIENTLY);
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const { stdout: pauses } = await execa("node", ["--experimental-websocket", "-e", CLIENT, url]);
    expect(pauses.split("\n").filter((name) => name === "port")).toHaveLength(1);
    expect(await replay).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("+result: 2") });
  });

  test("an engine that is not Node is refused", async () => {
    const game = fileWith(
      'export default { generate: () => ({}), engines: { a: { program: "true" }, b: { program: "true" } } };',
      "g.mjs",
    );
    const { stderr, exitCode } = await diffrig("replay", "--game", game, "--inspect", fileWith({ setup: {} }));
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("engine-b started no Node process")]);
  });
});

test("--watch replays when an imported file changes, also after it could not be loaded", { tags: "slow" }, async () => {
  const dir = folder();
  const save = (text: string) => writeFileSync(join(dir, "port.mjs"), `export default ${text}`);
  save("(n) => n + 1");
  const watching = diffrig(
    "replay",
    ONE,
    "--watch",
    "--game",
    gameWith('(await import("./port.mjs")).default', "", dir),
  );
  const said = heard(watching);
  const until = (pattern: RegExp) => vi.waitFor(() => expect(said()).toMatch(pattern), PATIENTLY);
  await until(/diverges.*Waiting/s);
  save("(n) => {");
  await until(/cannot be loaded.*Waiting/s);
  save("(n) => n");
  await until(/the engines agree.*Waiting/s);
  watching.kill("SIGINT");
  expect((await watching).exitCode).toBe(0);
});
