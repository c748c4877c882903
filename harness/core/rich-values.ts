/** The values that JSON lacks. Each has a plain form in JSON, from which its type's name makes it again. */

export interface RichType {
  plain(value: never): unknown;
  /** It need not check the plain form. Its caller makes that again from the value, and compares. */
  revive(plain: never): unknown;
  /** The value as JavaScript, from the text of its plain form. */
  literal(plain: string, value: never): string;
}

const LISTS = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array, BigInt64Array, BigUint64Array, Set, Map],
] as (new (
  items: never,
) => unknown)[];

const items = (value: Iterable<unknown>): unknown[] => [...value];
const constant = (name: string, value: unknown, plain: unknown): [string, RichType] => [
  name,
  { plain: () => plain, revive: () => value, literal: () => name },
];

export const RICH_TYPES = new Map<string, RichType>([
  constant("undefined", undefined, null),
  constant("-0", -0, 0),
  ...[Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY].map((n) => constant(`${n}`, n, `${n}`)),
  ["BigInt", { plain: String, revive: BigInt, literal: (_, value: bigint) => `${value}n` }],
  [
    "Date",
    {
      plain: (date: Date) => date.toJSON() ?? "Invalid Date",
      revive: (text: string) => new Date(text),
      literal: (text) => `new Date(${text})`,
    },
  ],
  [
    "RegExp",
    {
      plain: String,
      revive: (text: string) => RegExp(text.slice(1, text.lastIndexOf("/")), text.slice(text.lastIndexOf("/") + 1)),
      literal: (_, value: RegExp) => String(value),
    },
  ],
  [
    "Buffer",
    {
      plain: items,
      revive: (bytes: number[]) => Buffer.from(items(bytes) as number[]),
      literal: (text) => `Buffer.from(${text})`,
    },
  ],
  [
    "ArrayBuffer",
    {
      plain: (buffer: ArrayBuffer) => [...new Uint8Array(buffer)],
      revive: (bytes: number[]) => Uint8Array.from(items(bytes) as number[]).buffer,
      literal: (text) => `new Uint8Array(${text}).buffer`,
    },
  ],
  ...LISTS.map((List): [string, RichType] => [
    List.name,
    { plain: items, revive: (list) => new List(items(list) as never), literal: (text) => `new ${List.name}(${text})` },
  ]),
]);

/** A plain object of another realm has another prototype, but none beyond that one. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** The name of a value's type in `RICH_TYPES`, if it has one. An instance of a subclass has none. */
export function richTypeOf(value: unknown): string | undefined {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : Number.isFinite(value) ? undefined : `${value}`;
  if (typeof value === "bigint") return "BigInt";
  if (value === undefined) return "undefined";
  if (typeof value !== "object" || value === null || Array.isArray(value) || isPlainObject(value)) return undefined;
  const name = value.constructor?.name;
  const isOwn = Buffer.isBuffer(value) || Object.prototype.toString.call(value) === `[object ${name}]`;
  return isOwn && name !== "BigInt" && RICH_TYPES.has(name) ? name : undefined;
}

/** A value as JavaScript on one line. For what JSON can carry, it is that value's JSON. */
export function literalOf(value: unknown): string {
  const type = RICH_TYPES.get(richTypeOf(value) ?? "");
  if (type) return type.literal(literalOf(type.plain(value as never)), value as never);
  if (Array.isArray(value))
    return `[${value.map(literalOf).join()}${value.length > 0 && !(value.length - 1 in value) ? "," : ""}]`;
  if (!isPlainObject(value)) return JSON.stringify(value);
  // Without brackets, JavaScript would take this key for the object's prototype.
  const keyOf = (key: string): string => (key === "__proto__" ? `["${key}"]` : JSON.stringify(key));
  return `{${Object.entries(value).map(([key, inner]) => `${keyOf(key)}:${literalOf(inner)}`)}}`;
}
