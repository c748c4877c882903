import { plainFormOf } from "./plain-form.js";
import { literalOf } from "./rich-values.js";

/** A step as it is printed. */
export function stepText(step: unknown): string {
  return typeof step === "string" && !step.includes("\n") ? step : literalOf(step);
}

/** A step as a pattern and a command with no batch mode read it. */
export function stepLine(step: unknown): string {
  return typeof step === "string" ? stepText(step) : JSON.stringify(plainFormOf(step).plain);
}
