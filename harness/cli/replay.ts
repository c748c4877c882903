import { resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { textAt } from "../core/case.js";
import { badInput } from "../core/errors.js";
import { restored } from "../core/failure.js";
import type { ProgressEvent, ReplayOptions } from "../core/options.js";
import type { Replayed } from "../core/result.js";
import { stepText } from "../core/step-text.js";
import { clip, count, indent, visible } from "../core/words.js";
import { jsonOf } from "../core/written.js";
import { withImports } from "../engines/fingerprint.js";
import { loadGame } from "../engines/game-module.js";
import { EngineChoices } from "../engines/resolve.js";
import { buildIfStale } from "../engines/stale.js";
import { folderWith } from "../files/project.js";
import { allEngines, commandText } from "../reports/failure-text.js";
import { block, verdictLine } from "../reports/terminal.js";
import { replayCase, sourcesIn } from "../run/one-case.js";
import { subjectOf } from "./cases.js";
import { AS_JSON, option, SUBJECT, type Subcommand } from "./options.js";
import { print, stopSignal } from "./output.js";
import { isWatched, tellWatched, watch } from "./watch.js";

const MOST = { refusals: 5, columns: 200 };

type Flags = Omit<ReplayOptions, "case"> & Partial<Record<"json" | "frames" | "watch", boolean>>;

export const replay: Subcommand = {
  usage: "replay [seed-or-file...]",
  description: "run cases, and print each verdict and diff, and all that the engines write to standard error",
  examples: [
    "replay diffrig-out/137/case.json",
    "replay 137 --plant barons-stack --frames",
    "replay kept/*.json",
    "replay case.json --inspect a",
    `replay --watch '{"setup": {}, "script": ["end"]}'`,
  ],
  options: [
    option("--frames", "print every frame"),
    option("--no-relations", "skip the relations"),
    option(
      "--inspect [engine]",
      "wait for a debugger in this Node engine, with no timeout (default: that of --engine)",
    ),
    option("--watch", "replay again whenever a file of an engine, of the game or of a case changes"),
    [AS_JSON, ...SUBJECT],
  ],
  async action(named: string[], given: Flags) {
    // In `replay --inspect case.json`, the file is no engine.
    const [sources, flags] =
      named.length === 0 && typeof given.inspect === "string"
        ? [[given.inspect], { ...given, inspect: true }]
        : [named, given];
    if (sources.length === 0) throw badInput("replay: name a seed or a case file");
    if (flags.watch && !isWatched()) return watch(stopSignal());
    if (flags.watch) await prepareWatched(sources, flags);
    for (const source of sourcesIn(sources)) {
      const { onProgress, endLine } = echo();
      const { game: _, ...replayed } = await replayCase({ ...flags, case: source, onProgress }).finally(endLine);
      if (flags.frames && !flags.json) print(framesText(replayed));
      print(flags.json ? jsonOf(replayed) : replayText(subjectOf(source), replayed));
      process.exitCode ||= replayed.exitCode;
    }
  },
};

/** Each file is told before it is first read, so that one which cannot be loaded or built is watched too. */
async function prepareWatched(sources: string[], flags: Flags): Promise<void> {
  const game = typeof flags.game === "string" ? [resolve(folderWith(flags.game) ?? ".", flags.game)] : [];
  await tellWatched([...sources.map((source) => resolve(source)), ...game]);
  await tellWatched(await withImports(game));
  const choices = new EngineChoices(await loadGame(flags.game), flags);
  await tellWatched(await choices.filesToWatch());
  for (const built of choices.builtInPlace()) await buildIfStale(built, echo());
}

/** Passes the engines' standard error on as it comes, with the engine's name in front of each line. */
function echo(): { onProgress(event: ProgressEvent): void; endLine(): void } {
  const decoders = new Map<string, StringDecoder>();
  /** The engine whose line has not ended yet. */
  let open: string | undefined;
  const endLine = (): void => {
    if (open !== undefined) process.stderr.write("\n");
    open = undefined;
  };
  const onProgress = (event: ProgressEvent): void => {
    if (event.type === "step") console.error(visible(event.text));
    if (event.type !== "stderr") return;
    const { engine, bytes } = event;
    const decoder = decoders.get(engine) ?? new StringDecoder();
    decoders.set(engine, decoder);
    for (const line of decoder.write(bytes).match(/[^\n]*\n|[^\n]+/g) ?? []) {
      if (open !== engine) endLine();
      process.stderr.write(visible(`${open === engine ? "" : `${engine}: `}${line.replace(/\r\n$/, "\n")}`));
      open = line.endsWith("\n") ? undefined : engine;
    }
  };
  return { onProgress, endLine };
}

function replayText(subject: string, replayed: Replayed): string {
  const { engines, failure, later } = replayed;
  if (replayed.discarded) return `${subject}: the game discards this case`;
  if (!failure) return visible(`${subject}: ${agreementText(replayed)}`);
  const [first, ...others] = [failure, ...later.slice(0, 3)].map(restored);
  // The kept output is in no other diff.
  const regressed = [first, ...others].find(({ verdict }) => verdict === "regressed");
  const again = others.map(
    (other) =>
      `${verdictLine("It also", other)}\n${other === regressed ? `\n${block(commandText(engines, other))}\n` : ""}`,
  );
  const known =
    replayed.known === undefined ? "" : `${visible(`A known rule of the game covers this: ${replayed.known}`)}\n`;
  return `${verdictLine(subject, first)}\n\n${block(commandText(engines, first))}\n${known}${again.join("")}`;
}

/** Engines that refuse a mistyped command agree, though they have not played what was meant. */
function agreementText({ case: { script, origin }, answers, refused }: Replayed): string {
  const all = answers.length === 2 ? "both" : "all";
  const reasons = refused.slice(0, MOST.refusals).map(({ index, reason }) => {
    const what = index === 0 ? "the setup" : `command ${index}, ${clip(stepText(script[index - 1]), MOST.columns)}`;
    return `${all} refused ${what}: ${clip(reason, MOST.columns)}`;
  });
  if (refused.length > reasons.length) reasons.push(`and ${refused.length - reasons.length} more; --frames shows them`);
  if (origin?.flaky) reasons.push("the case is marked flaky, so this does not prove that it is fixed");
  const held = "error" in answers[0] ? `${all} refuse the setup` : count(script.length, "command");
  return [`the engines agree (${held})${reasons.length > 0 ? ", but" : ""}`, ...reasons.map(indent)].join("\n");
}

/** Each frame once if the engines agree on it, and otherwise each engine's. */
function framesText({ case: { script }, engines, answers }: Replayed): string {
  const frames = ["start", ...script.map((_, i) => `command ${i + 1}`)].flatMap((label, index) => {
    const texts = answers.map((answer) => textAt(answer, index));
    const shown =
      new Set(texts).size === 1 ? [[allEngines(engines), texts[0]]] : texts.map((text, i) => [engines[i], text]);
    return shown.map(([who, text]) => `${label}, ${who}:\n${indent(text)}\n`);
  });
  return visible(frames.join("\n"));
}
