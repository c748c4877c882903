/** How near a comparison came to being equal. A higher figure is nearer, and 0 says nothing. */

export const EQUAL = 1000;
/** Up to this distance each step counts, as a counter or a depth moves by one. Beyond it, each halving does. */
const EXACT_DISTANCE = 32;
/** Only this much of a long text is searched. */
export const MOST_LETTERS = 256;

export function nearnessOf(left: unknown, right: unknown): number {
  if (left === right) return EQUAL;
  if (typeof left === "string" && typeof right === "string") return 1 + sharedStart(left, 0, right);
  if (typeof left !== typeof right || (typeof left !== "number" && typeof left !== "bigint")) return 0;
  const distance = Math.abs(Number(left) - Number(right));
  const steps = distance <= EXACT_DISTANCE ? distance : EXACT_DISTANCE + Math.log2(distance / EXACT_DISTANCE);
  return steps < EQUAL ? EQUAL - Math.max(1, Math.ceil(steps)) : 0;
}

/** The length of the longest start of `sought` that stands anywhere in the text. */
export function nearnessIn(text: string, sought: string): number {
  let most = 0;
  for (let at = 0; at < text.length - most && at < MOST_LETTERS; at++)
    most = Math.max(most, sharedStart(text, at, sought));
  return most;
}

export function sharedStart(text: string, at: number, other: string): number {
  let length = 0;
  const most = Math.min(text.length - at, other.length, MOST_LETTERS);
  while (length < most && text.charCodeAt(at + length) === other.charCodeAt(length)) length++;
  return length;
}
