import type { GeneratorChoice, Size } from "../core/case.js";
import { engineChoiceOf } from "../core/engine-choice.js";
import { choiceOf } from "../core/generator-choice.js";
import type { EngineChoice, Progress } from "../core/result.js";
import { readChecked } from "./json.js";

/** Reads a run.json of any release. The first ones stored a run's options only as flags, and those are migrated here. */
export async function readProgress(file: string): Promise<Progress> {
  const { plan, ...progress } = await readChecked(file, (schemas) => schemas.runFile);
  const engineChoice = plan.engineChoice ?? engineChoiceIn(valuesOf(plan.replayFlags));
  const generatorChoice = plan.generatorChoice ?? generatorChoiceIn(valuesOf(plan.generatorFlags ?? []));
  return { ...progress, plan: { ...plan, engineChoice, generatorChoice } };
}

/** Each flag has one value. The values of a repeated flag are joined by commas. */
function valuesOf(flags: readonly string[]): Record<string, string> {
  const values: Record<string, string> = {};
  for (let i = 0; i < flags.length; i += 2) {
    const name = flags[i].slice("--".length);
    values[name] = name in values ? `${values[name]},${flags[i + 1]}` : flags[i + 1];
  }
  return values;
}

function engineChoiceIn({
  plant,
  "max-reply": reply,
  "max-memory": memory,
  ...texts
}: Record<string, string>): EngineChoice {
  const [maxReply, maxMemory] = [reply, memory].map((text) => Number(text) || undefined);
  return engineChoiceOf({ ...texts, plant: plant?.split(","), maxReply, maxMemory });
}

function generatorChoiceIn({ size, only, without, focus, ...own }: Record<string, string>): GeneratorChoice {
  const lists = { only: only?.split(","), without: without?.split(","), focus: focus?.split(",") };
  return choiceOf({ ...lists, size: size as Size, own: Object.keys(own).length > 0 ? own : undefined });
}
