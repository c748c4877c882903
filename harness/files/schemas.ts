import * as z from "zod";
import { SIZES } from "../core/case.js";
import { VERDICTS } from "../core/failure.js";
import { AGES, SHRUNK, STOPS } from "../core/result.js";
import { FRAME_SORTS } from "../core/substance.js";
import { isDate } from "../core/values.js";

const [text, int, flag] = [z.string(), z.int(), z.boolean()];
const strings = z.array(text);
const format = z.literal(1, "must be 1, the only format that this version reads");
const required = z.unknown().refine((value) => value !== undefined, "is required");
const bareCase = z.object({
  setup: required.describe("Any JSON value; for SpellGrid, a level."),
  script: z.array(z.unknown()).describe("One step for each command; for SpellGrid, a string with no line feed."),
  valueTypes: z.record(text, text).optional().describe("By JSON pointer, the type of each value that JSON lacks."),
});
const size = z.enum(SIZES);
const generatorChoice = z
  .object({ only: strings, without: strings, focus: strings, size, own: z.record(text, text) })
  .partial();
const reply = z.union([z.object({ frames: strings }), z.object({ error: z.string(), detail: z.string().optional() })]);
const origin = z
  .looseObject({ game: z.string(), seed: z.int(), generator: z.int(), options: generatorChoice, source: z.string() })
  .extend({ edge: flag, draws: z.string(), flaky: z.boolean(), symptom: z.string() });
const fullCase = bareCase.extend({
  invalid: z.boolean().optional().describe("The setup may be invalid on purpose, so equal refusals agree."),
  malformed: z.array(z.int()).optional().describe("Indexes of the steps that are malformed on purpose."),
  via: z.string().optional().describe("The game's route that the case takes, in place of the batch protocol."),
  before: z.array(bareCase).optional().describe("Cases to run first in the same processes, for leaked state."),
  expect: reply.optional().describe("A regression case's right output."),
  origin: origin.partial().optional().describe("Where the case came from."),
});

// Loose, so that a user's own notes in a case survive `shrink` and `keep`. docs/spec/schemas/case.schema.json is made from it.
export const caseFile = z
  .looseObject({ format: format.optional(), ...fullCase.partial().shape })
  .refine((given) => "setup" in given || given.script !== undefined, 'needs a "setup" or a "script"')
  .meta({ anyOf: [{ required: ["setup"] }, { required: ["script"] }] });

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
const oneOrMore = z.union([z.string(), strings.min(1)]).optional();
const match = z
  .strictObject({ command: pattern, lines: pattern, crash: pattern })
  .partial()
  .refine((given) => Object.keys(given).length > 0, 'needs "command", "lines" or "crash"')
  .refine(({ lines, crash }) => !lines || !crash, 'cannot have both "lines" and "crash": a crash has no such lines');
const until = z.string().refine(isDate, "must be a date such as 2026-12-25").optional();

// What follows is written by the rig alone, and is checked so that a damaged file is refused with its field.
const [maybeText, maybeInt, maybeTexts] = [text.optional(), int.optional(), strings.optional()];

const verdict = z.enum(VERDICTS);
const cause = z.object({
  verdict,
  symptom: text,
  traits: strings,
  core: maybeTexts,
  alsoShows: maybeTexts,
  was: verdict.optional(),
});
const atCommit = z
  .object({ commit: text.regex(/^[\da-f]+$/), dirty: flag, data: text, outside: text, untracked: text })
  .partial();
const engine = z.object({ name: text, command: text, plants: strings, fingerprint: text, ...atCommit.shape });
const engines = z.object({ a: engine, b: engine }).catchall(engine);
const signs = z.object({ always: strings, labels: maybeTexts }).optional();
const filed = z.object({ symptom: text, index: maybeInt, cause, signs });
const pins = z.array(z.object({ engines, witnesses: z.record(text, filed.nullable()) })).optional();

export const knownFile = z.array(
  z
    .strictObject({ reason: z.string().min(1), witness: oneOrMore, match: match.optional(), avoid: oneOrMore, until })
    .extend({ pins })
    .refine((entry) => entry.witness !== undefined || entry.match !== undefined, 'needs a "witness" or a "match"'),
);

const range = z.object({ first: int, last: int });
const history = z.array(z.object({ date: text, compared: int, groups: int, unproved: flag.optional() }));

export const finding = z.object({
  seed: int.nullable(),
  edge: maybeInt,
  name: text.regex(/^(?!\.\.?$)[^/]+$/),
  verdict,
  message: text,
  settled: flag,
  shrunk: z.enum(SHRUNK).optional(),
  firstSeen: maybeText,
  cause,
  size: z.array(z.number()),
  signs,
  known: maybeText,
  age: z.enum(AGES).optional(),
  past: maybeText,
  moved: maybeTexts,
  doubt: maybeText,
  behind: z.object({ reason: text, index: maybeInt }).optional(),
  atBaseline: z.enum(["new", "old", "unproved"]).optional(),
});

const engineChoice = z
  .object({ game: text, a: text, b: text, c: text, engine: text, against: text, repo: text, build: text })
  .extend({ plant: strings, timeout: z.number(), maxReply: int, maxMemory: int });

const gap = z.object({ relative: z.number(), absolute: z.number() });

const plan = z.object({
  game: text,
  generator: int,
  engines,
  seeds: range.extend({ ranges: z.array(range).optional() }),
  shard: z.object({ index: int, count: int }),
  options: z.looseObject({ mechanics: strings, focus: maybeTexts, size }),
  relationsEvery: int,
  hasRelations: flag.optional(),
  engineChoice: engineChoice.partial().optional(),
  generatorChoice: generatorChoice.optional(),
  replayFlags: strings,
  generatorFlags: maybeTexts,
  site: z.object({ program: strings, folder: maybeText, top: maybeText }).optional(),
  knownFile: maybeText,
  regressionsFolder: maybeText,
  tolerance: gap.partial().optional(),
  rules: maybeTexts,
  gameFingerprint: maybeText,
  minSeeds: maybeInt,
  timeMs: z.number().optional(),
  guided: flag.optional(),
  hasCorpus: flag.optional(),
  since: z
    .object({ ref: text, commit: text.regex(/^[\da-f]+$/), outside: strings, isAhead: flag.optional() })
    .optional(),
});

const now = z.union([z.literal("fixed"), z.object({ cause, same: flag }), z.object({ doubt: text })]).optional();
const blame = z.object({ engine: text, evidence: text }).optional();
const oldGroup = z.object({ id: text, title: text, cause, since: maybeText, signs, blame, now, unmended: maybeText });
const witnesses = z.array(z.object({ causes: z.array(cause), signs, pin: engines })).default([]);
const status = z.object({
  reason: text,
  witness: text,
  gone: flag,
  until: maybeText,
  expired: flag.optional(),
  lapsed: maybeText,
});

const bySort = z.partialRecord(z.enum(FRAME_SORTS), int);

const sourceFunction = z.object({ name: text, file: text, line: int });
const engineReach = z
  .object({ name: text, reached: int, branches: int, unentered: int })
  .extend({ neverEntered: z.array(sourceFunction), untraced: maybeText });
const editCounts = z.object({ edits: int, discarded: int, artefacts: int, givenUp: int });
const fileReach = z.object({
  functions: z.array(sourceFunction.extend({ entry: int, branches: int, isDue: flag })),
  reached: z.array(int),
});
const reach = z.array(z.record(text, fileReach));
const kept = z.object({ case: caseFile, features: z.array(int), cost: int, turns: int, fails: flag.optional() });

export const searchFile = z.object({
  state: editCounts.extend({ seeds: int, hasStarted: flag.optional(), kept: z.array(kept), reach }),
  last: z.object({ reach, cases: z.array(caseFile) }).optional(),
});

export const runFile = z
  .object({
    excuses: z.array(z.object({ reason: text, witnesses, match: match.optional() })),
    substance: z.object({
      steps: bySort,
      starts: bySort,
      normalized: int,
      moveless: int,
      idle: int.default(0),
      related: int.default(0),
      cases: z.array(int),
      frames: z.array(int),
    }),
    search: editCounts.extend({ kept: int, engines: z.array(engineReach) }),
    corpus: z.object({ replayed: int, discarded: int, hollow: int, size: maybeInt }),
    night: z
      .object({ date: text, triedAt: text, baseline: maybeText, unproved: history, damaged: strings })
      .extend({ taken: strings }),
    canary: z.object({ kind: text, reported: flag }),
    baseline: z.object({ folder: maybeText, groups: z.array(oldGroup), engines, history, trouble: maybeText }),
    unlisted: z.array(
      z.object({
        cause,
        settled: flag,
        known: maybeText,
        count: int,
        edges: maybeInt,
        searched: maybeInt,
        seeds: z.array(int),
      }),
    ),
  })
  .extend({
    startedAt: text,
    trouble: text,
    knownDigest: text,
    regressionsDigest: text,
    avoided: strings,
    largestGap: gap,
    rulesMatched: strings,
  })
  .extend({ edges: int, edgesDiscarded: int, hollow: int, discarded: int, regressionsSkipped: int, listed: int })
  .partial()
  .extend({ format, plan, compared: int, seconds: z.number(), stop: z.enum(STOPS), regressions: int })
  .extend({ known: z.array(status.extend({ shows: filed.optional(), renews: flag.optional() })) })
  .extend({ reach: z.record(text, int) });

const answer = z.union([reply, z.object({ fault: z.enum(["crash", "hang"]), message: text, stderr: text })]);
const exhibit = z.object({ case: fullCase, index: maybeInt, a: answer, b: answer, more: z.array(answer).optional() });
const id = text.regex(/^\w+$/).optional();

const group = z.object({
  id,
  title: text,
  cause,
  members: strings,
  known: maybeText,
  since: maybeText,
  blame,
  exhibit,
});

/** What later runs read of a result.json. */
export const resultFile = z.object({
  format,
  plan: z.object({ game: text, engines, seeds: range }),
  startedAt: maybeText,
  compared: int,
  trouble: maybeText,
  night: z.object({}).optional(),
  findings: z.array(finding),
  groups: z.array(group.extend({ variants: z.array(group).optional() })),
  history: history.optional(),
});
