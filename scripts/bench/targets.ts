/** Narrow conditions, each with a generator that knows nothing of it. They are text, since each becomes a game's file. */
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { applyEdit, type Edit } from "../../harness/engines/patch.js";

export interface Target {
  /** Expressions that give an input: from the rig's `random`, as an arbitrary of `fc`, and from Jazzer.js's `data`. */
  generate: string;
  arbitrary: string;
  bytes: string;
  /** The text of a CommonJS module whose `a` and `b` are the two engines. */
  engines: string;
}

const PRINTABLE = JSON.stringify(String.fromCharCode(...Array.from({ length: 95 }, (_, i) => i + 32)));
const listOf = (items: string, most: number): Omit<Target, "engines"> => ({
  generate: `random.several(0, ${most}, () => random.pick(${items}))`,
  arbitrary: `fc.array(fc.constantFrom(...${items}), { maxLength: ${most}, size: "max" })`,
  bytes: `[...data.subarray(0, ${most})].map((byte) => ${items}[byte % ${items}.length])`,
});
const NUMBER = {
  generate: "random.int(0, 2 ** 32 - 1)",
  arbitrary: "fc.integer({ min: 0, max: 2 ** 32 - 1 })",
  bytes: "Buffer.concat([data], 4).readUInt32LE()",
};
const TEXT = {
  generate: `random.string(0, 40, ${PRINTABLE})`,
  arbitrary: 'fc.string({ maxLength: 40, size: "max" })',
  bytes:
    'data.toString("latin1", 0, 40).replace(/[^ -~]/g, (odd) => String.fromCharCode(32 + (odd.charCodeAt(0) % 95)))',
};

/** The second engine answers true where this body does. */
const behind = (body: string): { engines: string } => ({
  engines: `exports.a = () => false;\nexports.b = (input) => { ${body} };`,
});

export const TARGETS: Record<string, Target> = {
  "a literal number": { ...NUMBER, ...behind("return input === 0x5eed1e55;") },
  "a computed number": {
    ...NUMBER,
    ...behind(
      'let key = 7; for (const c of "diffrig") key = Math.imul(key, 31) + c.charCodeAt(0); return input === key >>> 0;',
    ),
  },
  "a prefix of text": { ...TEXT, ...behind('return input.startsWith("#!magic");') },
  "a prefix of picked letters": {
    ...listOf(JSON.stringify([..."abcdefghijklmnopqrstuvwxyz"]), 20),
    ...behind('return input.join("").startsWith("quartz");'),
  },
  "a key and a value": {
    ...TEXT,
    ...behind('const [key, value] = input.split("="); return key === "mode" && value === "debug";'),
  },
  "five bytes": {
    generate: "random.several(0, 16, () => random.int(0, 255))",
    arbitrary: 'fc.array(fc.nat(255), { maxLength: 16, size: "max" })',
    bytes: "[...data.subarray(0, 16)]",
    ...behind(
      "return input[0] === 0x89 && input[1] === 0x50 && input[2] === 0x4e && input[3] === 0x47 && input[4] === 0x0d;",
    ),
  },
  "nine steps": {
    ...listOf('["open", "close", "read", "write", "seek", "lock", "flush", "stat"]', 30),
    ...behind(`const order = ["open", "lock", "write", "seek", "read", "flush", "write", "stat", "close"];
      let done = 0;
      for (const step of input) { done = step === order[done] ? done + 1 : 0; if (done === 9) return true; }
      return false;`),
  },
  "brackets eight deep": {
    ...TEXT,
    ...behind(`let [depth, most] = [0, 0];
      for (const c of input) { if (c === "(") most = Math.max(most, ++depth); else if (c === ")" && --depth < 0) return false; }
      return most >= 8 && depth === 0;`),
  },
};

interface NarrowBugs {
  package: string;
  bugs: { name: string; edits: Edit[] }[];
}

/** A target for each bug of that file in narrow/. Its patched copy of the parser goes into the folder. */
export function parserTargets(set: string, modules: string, folder: string): Record<string, Target> {
  const planted: NarrowBugs = JSON.parse(readFileSync(join(import.meta.dirname, "narrow", `${set}.json`), "utf8"));
  const targets = planted.bugs.map(({ name, edits }): [string, Target] => {
    const copy = join(folder, `${set}-${name}`);
    cpSync(join(modules, planted.package), copy, { recursive: true });
    for (const edit of edits) {
      const outcome = applyEdit(readFileSync(join(copy, edit.file), "utf8"), edit);
      if ("problem" in outcome) throw new Error(`${set}.json: ${name}: ${outcome.problem}`);
      writeFileSync(join(copy, edit.file), outcome.patched);
    }
    const engines = Object.entries({ a: planted.package, b: copy }).map(
      ([side, path]) =>
        `const ${side} = require(${JSON.stringify(path)});\nexports.${side} = (text) => ${side}.parse(text);`,
    );
    return [name, { ...TEXT, engines: engines.join("\n") }];
  });
  return Object.fromEntries(targets);
}

/** Writes the target's engines and its game into a new folder, and returns the game's path. */
export function writeGame({ generate, engines }: Target, folder: string, modules?: string): string {
  mkdirSync(folder, { recursive: true });
  if (modules) symlinkSync(modules, join(folder, "node_modules"));
  writeFileSync(join(folder, "engines.cjs"), engines);
  const game = `import engines from "./engines.cjs";\nexport default { generate: (seed, { random }) => ${generate}, engines };\n`;
  writeFileSync(join(folder, "game.mjs"), game);
  return join(folder, "game.mjs");
}
