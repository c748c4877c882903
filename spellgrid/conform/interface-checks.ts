import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { clip, shellWord } from "../../harness/core/words.js";
import { Child } from "../../harness/engines/child.js";
import type { Limits } from "../../harness/engines/engine.js";
import { scratchFolder } from "../../harness/engines/reaper.js";

/** Checks of the command line and the protocol, which no single case can make. */
export interface InterfaceCheck {
  name: string;
  rules: string[];
  /** It runs the engine's other subcommands, so the command must end in `batch`. */
  needsProgram?: boolean;
  /** What is wrong, if anything. */
  run(engine: Subject): Promise<string | undefined>;
}

export class Subject {
  readonly program: string | undefined;

  constructor(
    readonly command: string,
    private readonly limits: Limits,
  ) {
    this.program = /^(.*)\sbatch\s*$/s.exec(command)?.[1];
  }

  async call(command: string, input: string | Uint8Array): Promise<{ output: string; code: number | undefined }> {
    const child = new Child({ command });
    const timer = setTimeout(() => child.kill(), this.limits.timeoutMs);
    const chunks: Buffer[] = [];
    let bytes = 0;
    child.stdout.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > this.limits.maxReplyBytes) child.kill();
      else chunks.push(chunk);
    });
    child.stdin.end(input);
    const { code } = await child.ended;
    clearTimeout(timer);
    return { output: Buffer.concat(chunks).toString(), code };
  }

  /** The replies as parsed JSON, without `detail`; a line that is no JSON stays text. */
  async replies(...requests: unknown[]): Promise<{ frames?: string[]; keys?: string[] }[]> {
    const input = requests
      .map((request) => `${typeof request === "string" ? request : JSON.stringify(request)}\n`)
      .join("");
    const { output } = await this.call(this.command, input);
    return output
      .split("\n")
      .slice(0, -1)
      .map((line) => {
        try {
          return JSON.parse(line, (key, value) => (key === "detail" ? undefined : value)) ?? line;
        } catch {
          return line;
        }
      });
  }
}

const TABLE = (active: number, first = ""): string =>
  `Status: playing, player ${active}\nPlayer 0: health 30, armor 0, fatigue 0, deck 0\n${first}Player 1: health 30, armor 0, fatigue 0, deck 0\nLog:`;
const NEWT = { name: "Newt", type: "minion", cost: 1, attack: 1, health: 2, split: 0, text: [] };
const INVALID = { id: null, error: "invalid request" };

function expecting(wanted: unknown, got: unknown): string | undefined {
  return isDeepStrictEqual(wanted, got)
    ? undefined
    : `wanted ${clip(JSON.stringify(wanted), 300)}, got ${clip(JSON.stringify(got) ?? "nothing", 300)}`;
}

function fileWith(name: string, text: string): { folder: string; file: string } {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), text);
  return { folder: shellWord(folder), file: shellWord(join(folder, name)) };
}

/** Pairs of scripts on one level whose positions must have equal keys, or must not. */
const KEYED_LEVEL = {
  stockCards: false,
  grid: ["rock . baba", "BABA IS YOU"],
  cards: [NEWT, { ...NEWT, name: "Eft" }],
  players: [{ deck: ["Newt"] }],
};
const KEY_PAIRS: [name: string, first: string[], second: string[], equal: boolean][] = [
  ["the history", [], ["end", "end", "save"], true],
  ["ids", ['summon 0 "Newt"'], ['summon 0 "Eft"', "destroy #1", 'summon 0 "Newt"'], true],
  ["age", ["place key 0,0", "place box 1,0"], ["place box 1,0", "place key 0,0"], false],
  ["a hidden facing", ["place key 1,0"], ["place key:up 1,0"], false],
  ["the order of play", ['summon 0 "Newt"', 'summon 1 "Eft"'], ['summon 1 "Eft"', 'summon 0 "Newt"'], false],
  ["the registered cards", [], [`define ${JSON.stringify({ ...NEWT, cost: 2 })}`], false],
];

export const INTERFACE_CHECKS: readonly InterfaceCheck[] = [
  {
    name: "requests-are-answered-in-order-and-apart",
    rules: ["CLI-3"],
    run: async (engine) =>
      expecting(
        [
          { id: "x", frames: [TABLE(0), `> define ${JSON.stringify(NEWT)}\n${TABLE(0)}`] },
          { id: 2, error: "invalid level" },
          { id: -3, frames: [TABLE(0), '> give 0 "Newt"\nError: unknown card'] },
        ],
        await engine.replies(
          { id: "x", setup: {}, script: [`define ${JSON.stringify(NEWT)}`] },
          { id: 2, setup: null, script: [] },
          { id: -3, setup: {}, script: ['give 0 "Newt"'], note: 1 },
        ),
      ),
  },
  {
    name: "an-invalid-request-ends-nothing",
    rules: ["CLI-4"],
    async run(engine) {
      const good = { id: 1, setup: {}, script: [] };
      const bad = [
        "",
        "{",
        "[]",
        "null",
        { ...good, id: 1.5 },
        { ...good, id: null },
        { ...good, id: 2 ** 53 },
        { id: 1, script: [] },
        { ...good, script: "end" },
        { ...good, script: [1] },
        { ...good, script: ["a\nb"] },
      ];
      return expecting(
        [...bad.map(() => INVALID), { id: 1, frames: [TABLE(0)] }],
        await engine.replies(...bad, '{"id":1,\r"setup":{},"script":[]}\r'),
      );
    },
  },
  {
    name: "a-byte-order-mark-within-a-request-is-a-character",
    rules: ["CLI-3"],
    run: async (engine) =>
      expecting(
        [{ id: 1, frames: [TABLE(0), "> e\uFEFFnd\nError: unknown command"] }],
        await engine.replies({ id: 1, setup: {}, script: ["e\uFEFFnd"] }),
      ),
  },
  {
    name: "bytes-that-are-not-utf-8-are-replaced",
    rules: ["CLI-3"],
    async run(engine) {
      const { output } = await engine.call(
        engine.command,
        Buffer.from('{"id":1,"setup":{},"script":["a\xe2\x82b\xff"]}\n', "latin1"),
      );
      const replaced = /> a(\uFFFD|\\ufffd)b(\uFFFD|\\ufffd)\\nError: unknown command/i.test(output);
      return replaced ? undefined : `wanted U+FFFD once for each of two bad sequences, got ${clip(output, 300)}`;
    },
  },
  {
    name: "wanted-frames-are-printed",
    rules: ["CLI-5"],
    async run(engine) {
      const asked = { id: 1, setup: {}, script: ["end", "end"] };
      const [from, show, ignored] = await engine.replies(
        { ...asked, from: 2 },
        { ...asked, show: [1] },
        { ...asked, from: "2", show: 1 },
      );
      return expecting(
        [`> end\n${TABLE(0)}`, `> end\n${TABLE(1)}`, TABLE(0)],
        [from?.frames?.[2], show?.frames?.[1], ignored?.frames?.[0]],
      );
    },
  },
  {
    name: "keys-stand-for-the-future",
    rules: ["CLI-6"],
    async run(engine) {
      const scripts = KEY_PAIRS.flatMap(([, first, second]) => [first, second]);
      const replies = await engine.replies(
        ...scripts.map((script) => ({ id: 1, setup: KEYED_LEVEL, script, keys: true })),
      );
      // Keys are optional.
      if (replies.length === scripts.length && replies.every(({ frames, keys }) => frames && !keys)) return undefined;
      const wrong = KEY_PAIRS.filter(
        ([, , , equal], i) => (replies[2 * i]?.keys?.at(-1) === replies[2 * i + 1]?.keys?.at(-1)) !== equal,
      );
      return wrong.map(([name, , , equal]) => `${name} must ${equal ? "not " : ""}count`).join("; ") || undefined;
    },
  },
  {
    name: "play-reads-files-as-people-save-them",
    rules: ["CLI-1"],
    needsProgram: true,
    async run(engine) {
      const { file } = fileWith("level.json", "\uFEFF{\r\n}\r\n");
      const output = `${TABLE(0)}\n\n> END\n${TABLE(1)}\n\n> fly\nError: unknown command\n`;
      return expecting(
        { output, code: 0 },
        await engine.call(`${engine.program} play ${file}`, "\uFEFFEND\r\n\r\n# no frame\r\nfly"),
      );
    },
  },
  {
    name: "play-takes-a-case-file-or-refuses-it",
    rules: ["CLI-7"],
    needsProgram: true,
    async run(engine) {
      const before = [{ setup: { seed: 0 } }, { setup: {}, script: ["end"] }];
      const { file } = fileWith("case.json", JSON.stringify({ format: 1, setup: {}, script: ["end", ""], before }));
      const played = await engine.call(`${engine.program} play ${file}`, "END\n");
      if (isDeepStrictEqual(played, { output: "", code: 2 })) return undefined;
      return expecting({ output: `${TABLE(0)}\n\n> end\n${TABLE(1)}\n\n> END\n${TABLE(0)}\n`, code: 0 }, played);
    },
  },
  {
    name: "a-card-folder-replaces-the-stock-cards",
    rules: ["CLI-2"],
    needsProgram: true,
    async run(engine) {
      const { folder } = fileWith("newt.json", `\uFEFF${JSON.stringify(NEWT)}`);
      const given = `> give 0 "Newt"\n${TABLE(0, '  hand #1 "Newt" 1/2 cost 1\n')}\n  Created 0 #1 "Newt"`;
      const output = `${TABLE(0)}\n\n> give 0 "Wisp"\nError: unknown card\n\n${given}\n`;
      return expecting(
        { output, code: 0 },
        await engine.call(`${engine.program} play --cards ${folder}`, 'give 0 "Wisp"\ngive 0 "Newt"\n'),
      );
    },
  },
  {
    name: "bad-input-exits-with-2",
    rules: ["CLI-2"],
    needsProgram: true,
    async run(engine) {
      const { folder, file } = fileWith("bad.json", '{"seed": 0}');
      const calls = [
        `play ${file}`,
        `play --cards ${folder}`,
        `batch --cards ${folder}`,
        `play ${folder}/missing.json`,
        "dance",
        "PLAY",
        "batch --fast",
        "batch --cards",
        "batch extra",
      ];
      const results = await Promise.all(calls.map((call) => engine.call(`${engine.program} ${call}`, "")));
      return expecting(
        calls.map(() => ({ output: "", code: 2 })),
        results,
      );
    },
  },
];
