import * as z from "zod";
import { VERDICTS } from "../core/failure.js";
import { SIZES } from "../core/game.js";
import { SHRUNK, STOPS } from "../core/result.js";
import { isDate } from "../core/values.js";

const strings = z.array(z.string());
const format = z.literal(1, "must be 1, the only format that this version reads");
const required = z.unknown().refine((value) => value !== undefined, "is required");
const bareCase = z.object({
  setup: required.describe("Any JSON value; for SpellGrid, a level."),
  script: z.array(z.unknown()).describe("One step for each command; for SpellGrid, a string with no line feed."),
});
const generatorChoice = z
  .object({
    only: strings,
    without: strings,
    focus: strings,
    size: z.enum(SIZES),
    own: z.record(z.string(), z.string()),
  })
  .partial();
const reply = z.union([z.object({ frames: strings }), z.object({ error: z.string() })]);
const fullCase = bareCase.extend({
  invalid: z.boolean().optional().describe("The setup may be invalid on purpose, so equal refusals agree."),
  malformed: z.array(z.int()).optional().describe("Indexes of the steps that are malformed on purpose."),
  via: z.string().optional().describe("The game's route that the case takes, in place of the batch protocol."),
  before: z.array(bareCase).optional().describe("Cases to run first in the same processes, for leaked state."),
  expect: reply.optional().describe("A regression case's right output."),
  origin: z
    .looseObject({
      game: z.string(),
      seed: z.int(),
      generator: z.int(),
      options: generatorChoice,
      source: z.string(),
      draws: z.string(),
      flaky: z.boolean(),
      symptom: z.string(),
    })
    .partial()
    .optional()
    .describe("Where the case came from."),
});

// Loose, so that a user's own notes in a case survive `shrink` and `keep`. docs/spec/schemas/case.schema.json is made from it.
export const caseFile = z.looseObject({ format, ...fullCase.shape });

export const bugFile = z.object({
  description: z.string(),
  rule: z.string(),
  tier: z.string().optional(),
  edits: z.array(z.object({ file: z.string(), find: z.string().min(1), replace: z.string() })),
  witness: fullCase.optional(),
  equivalent: z.string().optional(),
  oracle: z.string().optional(),
});

const pattern = z.string().superRefine((source, context) => {
  try {
    if (RegExp(source).test("") && RegExp(source).test("\0"))
      context.addIssue("matches any text, so it would excuse every bug");
  } catch (error) {
    context.addIssue((error as Error).message);
  }
});
const oneOrMore = z.union([z.string(), strings.min(1)]);

export const knownFile = z.array(
  z
    .strictObject({
      reason: z.string().min(1),
      witness: oneOrMore.optional(),
      match: z
        .strictObject({ command: pattern, lines: pattern, crash: pattern })
        .partial()
        .refine((match) => Object.keys(match).length > 0, 'needs "command", "lines" or "crash"')
        .refine(
          ({ lines, crash }) => !lines || !crash,
          'cannot have both "lines" and "crash": a crash has no differing lines',
        )
        .optional(),
      avoid: oneOrMore.optional(),
      until: z.string().refine(isDate, "must be a date such as 2026-12-25").optional(),
    })
    .refine(({ witness, match }) => witness !== undefined || match !== undefined, 'needs a "witness" or a "match"'),
);

const cause = z.object({
  verdict: z.enum(VERDICTS),
  symptom: z.string(),
  traits: strings,
  core: strings.optional(),
  alsoShows: strings.optional(),
});
const engine = z.object({
  name: z.string(),
  command: z.string(),
  plants: strings,
  fingerprint: z.string(),
  commit: z
    .string()
    .regex(/^[\da-f]+$/)
    .optional(),
  dirty: z.boolean().optional(),
});
const engines = z.object({ a: engine, b: engine }).catchall(engine);
const [text, number] = [z.string(), z.number()];
const engineChoice = z
  .object({ game: text, a: text, b: text, c: text, engine: text, against: text, repo: text, build: text })
  .extend({ plant: strings, timeout: number, maxReply: number, maxMemory: number })
  .partial();
const history = z.array(z.object({ date: z.string(), compared: z.int(), groups: z.int() }));
const baseline = z.object({
  groups: z.array(
    z.object({
      id: text,
      title: text,
      cause,
      since: text.optional(),
      now: z.union([z.literal("fixed"), z.object({ cause, same: z.boolean() })]).optional(),
    }),
  ),
  engines,
  history,
  trouble: text.optional(),
});
const range = z.object({ first: z.int(), last: z.int() });

export const finding = z.object({
  seed: z.int().nullable(),
  name: z.string().regex(/^(?!\.\.?$)[^/]+$/),
  verdict: z.enum(VERDICTS),
  message: z.string(),
  case: z.string(),
  original: z.string(),
  settled: z.boolean(),
  shrunk: z.enum(SHRUNK).optional(),
  firstSeen: z.string().optional(),
  cause,
  size: z.array(z.number()),
  known: z.string().optional(),
});

export const runFile = z.object({
  format,
  plan: z.object({
    game: z.string(),
    generator: z.int(),
    engines,
    seeds: range.extend({ ranges: z.array(range).optional() }),
    shard: z.object({ index: z.int(), count: z.int() }),
    options: z.looseObject({ mechanics: strings, focus: strings.optional(), size: z.enum(SIZES) }),
    relationsEvery: z.int(),
    engineChoice: engineChoice.optional(),
    generatorChoice: generatorChoice.optional(),
    replayFlags: strings,
    generatorFlags: strings.optional(),
    minSeeds: z.int().optional(),
  }),
  startedAt: z.string().optional(),
  compared: z.int(),
  hollow: z.int().optional(),
  discarded: z.int().optional(),
  seconds: z.number(),
  stop: z.enum(STOPS),
  trouble: z.string().optional(),
  regressions: z.int(),
  regressionsSkipped: z.int().optional(),
  known: z.array(
    z.object({ reason: z.string(), witness: z.string(), gone: z.boolean(), lapsed: z.string().optional() }),
  ),
  excuses: z
    .array(
      z.object({
        reason: z.string(),
        causes: z.array(cause),
        match: z.object({ command: pattern, lines: pattern, crash: pattern }).partial().optional(),
      }),
    )
    .optional(),
  knownDigest: z.string().optional(),
  avoided: strings.optional(),
  canary: z.object({ kind: z.string(), reported: z.boolean() }).optional(),
  baseline: baseline.optional(),
  reach: z.record(z.string(), z.int()),
  listed: z.int().optional(),
  unlisted: z
    .array(
      z.object({ cause, settled: z.boolean(), known: z.string().optional(), count: z.int(), seeds: z.array(z.int()) }),
    )
    .optional(),
});

const answer = z.union([
  reply,
  z.object({ fault: z.enum(["crash", "hang"]), message: z.string(), stderr: z.string() }),
]);

/** What later runs read of a result.json. */
export const resultFile = z.object({
  format,
  plan: z.object({ game: z.string(), engines }),
  startedAt: z.string().optional(),
  compared: z.int(),
  findings: z.array(finding),
  groups: z.array(
    z.object({
      id: z.string().regex(/^\w+$/).optional(),
      title: z.string(),
      cause,
      members: strings,
      known: z.string().optional(),
      since: z.string().optional(),
      exhibit: z.object({
        case: fullCase,
        index: z.int().optional(),
        a: answer,
        b: answer,
        more: z.array(answer).optional(),
      }),
    }),
  ),
  history: history.optional(),
});
