import { type Fields, isObject } from "../input/fields.js";
import { Logged } from "../state/layout.js";
import { logNamed } from "../state/log.js";
import { compileText } from "./compile-card.js";
import { Definition, isAssembled } from "./definition.js";
import { Half } from "./ops.js";
import { lastLot, register, registered } from "./registry.js";

/** A text that is the same for two JSON values exactly when they are equal. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => JSON.stringify(key) + canonical(value[key]))}}`;
}

/** Both halves of a well-formed text are sound inside, so only the seam between two halves can be ill-formed. */
export interface Halves {
  /** Canonical, by Half. */
  readonly texts: readonly string[];
  /** The kind of the clause at the seam, by Half. */
  readonly seams: readonly unknown[];
}

const knownHalves = new WeakMap<Definition, Halves>();

function topOf({ text, split }: Definition): readonly Fields[] {
  return text.slice(0, split);
}

function bottomOf({ text, split }: Definition): readonly Fields[] {
  return text.slice(split);
}

export function halvesOf(card: Definition): Halves {
  let halves = knownHalves.get(card);
  if (!halves) {
    const [top, bottom] = [topOf(card), bottomOf(card)];
    halves = { texts: [canonical(top), canonical(bottom)], seams: [top.at(-1)?.kind, bottom[0]?.kind] };
    knownHalves.set(card, halves);
  }
  return halves;
}

/** ASM-1 */
export function assembleFailure(
  base: Halves,
  donor: Halves,
  half: Half,
): "text unchanged" | "text ill-formed" | undefined {
  if (base.texts[half] === donor.texts[half]) return "text unchanged";
  const above = (half === Half.Top ? donor : base).seams[Half.Top];
  const below = (half === Half.Top ? base : donor).seams[Half.Bottom];
  const sound = below === "effect" ? above === "trigger" || above === "effect" : above !== "trigger";
  return sound ? undefined : "text ill-formed";
}

/** Whether a card has the figures of `base`, the top half of `upper` and the bottom half of `lower`. */
function isResult(card: Definition, base: Definition, upper: Definition, lower: Definition): boolean {
  const { texts } = halvesOf(card);
  return (
    card.cost === base.cost &&
    card.attack === base.attack &&
    card.health === base.health &&
    texts[Half.Top] === halvesOf(upper).texts[Half.Top] &&
    texts[Half.Bottom] === halvesOf(lower).texts[Half.Bottom]
  );
}

/** ASM-2 */
function findOrRegister(base: Definition, upper: Definition, lower: Definition): Definition {
  for (let number = 1; ; number++) {
    const name = number === 1 ? `${base.name} (Assembled)` : `${base.name} (Assembled ${number})`;
    const present = registered.get(name);
    if (!present) {
      const text = [...topOf(upper), ...bottomOf(lower)];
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
