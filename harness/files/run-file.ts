import { engineChoiceOf } from "../core/choices.js";
import type { Progress } from "../core/result.js";
import { readChecked } from "./json.js";

/** Reads a run.json of any release. Earlier ones did not store a run's options as given, so those are rebuilt here. */
export async function readProgress(file: string): Promise<Progress> {
  const { plan, ...progress } = await readChecked(file, (schemas) => schemas.runFile);
  const flags = plan.replayFlags;
  const valuesOf = (flag: string): string[] => flags.filter((_, i) => i % 2 === 1 && flags[i - 1] === `--${flag}`);
  const texts = ["game", "a", "b", "c", "engine", "against", "repo", "build", "timeout"];
  const [maxReply, maxMemory] = ["max-reply", "max-memory"].map((flag) => valuesOf(flag).map(Number)[0]);
  const given = Object.fromEntries(texts.map((flag) => [flag, valuesOf(flag)[0]]));
  const { engineChoice = engineChoiceOf({ ...given, plant: valuesOf("plant"), maxReply, maxMemory }) } = plan;
  const { mechanics, focus, size, ...own } = plan.options;
  const { generatorChoice = { only: mechanics, focus, size, own: own as Record<string, string> } } = plan;
  return { ...progress, plan: { ...plan, engineChoice, generatorChoice } };
}
