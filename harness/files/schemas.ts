import { z } from "zod";
import { SIZES } from "../core/game.js";
import { VERDICTS } from "../findings/compare.js";
import { STOPS } from "../run/result.js";

const strings = z.array(z.string());
const format = z.literal(1, "must be 1, the only format that this version reads");
const bareCase = z.object({
  setup: z.unknown().refine((setup) => setup !== undefined, "is required"),
  script: z.array(z.string().refine((line) => !line.includes("\n"), "must not hold a line feed")),
});
const reply = z.union([z.object({ frames: strings }), z.object({ error: z.string() })]);
const fullCase = bareCase.extend({
  invalid: z.boolean().optional(),
  malformed: z.array(z.int()).optional(),
  via: z.literal("play").optional(),
  before: z.array(bareCase).optional(),
  expect: reply.optional(),
  origin: z
    .looseObject({ game: z.string(), seed: z.int(), generator: z.int(), source: z.string() })
    .partial()
    .optional(),
});

// Loose, so that a user's own notes in a case survive `shrink` and `keep`.
export const caseFile = z.looseObject({ format, ...fullCase.shape });

export const bugFile = z.object({
  description: z.string(),
  rule: z.string(),
  edits: z.array(z.object({ file: z.string(), find: z.string().min(1), replace: z.string() })),
  witness: fullCase.optional(),
  equivalent: z.string().optional(),
  oracle: z.string().optional(),
});

export const knownFile = z.array(
  z.strictObject({ reason: z.string().min(1), witness: z.union([z.string(), strings.min(1)]) }),
);

const cause = z.object({ verdict: z.enum(VERDICTS), symptom: z.string(), traits: strings });
const engine = z.object({ name: z.string(), command: z.string(), plants: strings, fingerprint: z.string() });

export const finding = z.object({
  seed: z.int().nullable(),
  name: z.string().regex(/^(?!\.\.?$)[^/]+$/),
  verdict: z.enum(VERDICTS),
  message: z.string(),
  case: z.string(),
  original: z.string(),
  settled: z.boolean(),
  cause,
  size: z.array(z.number()),
  known: z.string().optional(),
});

export const runFile = z.object({
  format,
  plan: z.object({
    game: z.string(),
    generator: z.int(),
    engines: z.object({ a: engine, b: engine }),
    seeds: z.object({ first: z.int(), last: z.int() }),
    shard: z.object({ index: z.int(), count: z.int() }),
    options: z.object({ mechanics: strings, size: z.enum(SIZES), cards: z.string().optional() }),
    relationsEvery: z.int(),
    replayFlags: strings,
  }),
  compared: z.int(),
  seconds: z.number(),
  stop: z.enum(STOPS),
  regressions: z.int(),
  known: z.array(z.object({ reason: z.string(), witness: z.string(), gone: z.boolean() })),
  canary: z.object({ kind: z.string(), reported: z.boolean() }).optional(),
  reach: z.record(z.string(), z.int()),
});

export const baselineFile = z.object({ format, groups: z.array(z.object({ title: z.string(), cause })) });
