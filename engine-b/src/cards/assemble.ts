import type { Fields } from "../input/fields.js";
import { Logged } from "../state/layout.js";
import { logNamed } from "../state/log.js";
import { compileText } from "./compile-card.js";
import { Definition, isAssembled } from "./definition.js";
import { Half } from "./ops.js";
import { lastLot, register, registered } from "./registry.js";

/** For JSON values without null. Most that differ do so early. */
function isEqual(first: unknown, second: unknown): boolean {
  if (typeof first !== "object" || typeof second !== "object") return first === second;
  const keys = Object.keys(first as Fields);
  if (keys.length !== Object.keys(second as Fields).length) return false;
  for (const key of keys) {
    if (!Object.hasOwn(second as Fields, key) || !isEqual((first as Fields)[key], (second as Fields)[key]))
      return false;
  }
  return true;
}

function startOf(card: Definition, half: Half): number {
  return half === Half.Top ? 0 : card.split;
}

function endOf(card: Definition, half: Half): number {
  return half === Half.Top ? card.split : card.text.length;
}

export function haveEqualHalf(first: Definition, second: Definition, half: Half): boolean {
  const firstStart = startOf(first, half);
  const secondStart = startOf(second, half);
  const length = endOf(first, half) - firstStart;
  if (length !== endOf(second, half) - secondStart) return false;
  for (let index = 0; index < length; index++) {
    if (!isEqual(first.text[firstStart + index], second.text[secondStart + index])) return false;
  }
  return true;
}

/** The kind of the half's clause next to the split, if it has one. */
export function seamOf({ text, split }: Definition, half: Half): unknown {
  return text[half === Half.Top ? split - 1 : split]?.kind;
}

/** ASM-1. Both halves of a well-formed text are sound inside, so only the seam can be ill-formed. */
export function assembleFailure(
  base: Definition,
  donor: Definition,
  half: Half,
): "text unchanged" | "text ill-formed" | undefined {
  if (haveEqualHalf(base, donor, half)) return "text unchanged";
  const above = seamOf(half === Half.Top ? donor : base, Half.Top);
  const below = seamOf(half === Half.Top ? base : donor, Half.Bottom);
  const sound = below === "effect" ? above === "trigger" || above === "effect" : above !== "trigger";
  return sound ? undefined : "text ill-formed";
}

/** Whether a card has the figures of `base`, the top half of `upper` and the bottom half of `lower`. */
function isResult(card: Definition, base: Definition, upper: Definition, lower: Definition): boolean {
  return (
    card.cost === base.cost &&
    card.attack === base.attack &&
    card.health === base.health &&
    haveEqualHalf(card, upper, Half.Top) &&
    haveEqualHalf(card, lower, Half.Bottom)
  );
}

/** ASM-2 */
function findOrRegister(base: Definition, upper: Definition, lower: Definition): Definition {
  for (let number = 1; ; number++) {
    const name = number === 1 ? `${base.name} (Assembled)` : `${base.name} (Assembled ${number})`;
    const present = registered.get(name);
    if (!present) {
      const text = upper.text.slice(0, upper.split).concat(lower.text.slice(lower.split));
      const result = new Definition(name, base.type, base.cost, base.attack, base.health, upper.split, text, undefined);
      register([compileText(result)], lastLot.shelf);
      return result;
    }
    if (isAssembled(present) && isResult(present, base, upper, lower)) return present;
  }
}

/** For a half that succeeds. */
export function assemble(base: Definition, donor: Definition, half: Half): Definition {
  const result = half === Half.Top ? findOrRegister(base, donor, base) : findOrRegister(base, base, donor);
  logNamed(Logged.Assembled, result);
  return result;
}
