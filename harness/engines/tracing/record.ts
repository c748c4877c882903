/** What a traced engine and the rig share: the settings that go in, and the records that come out through a file. */

/** A branch or a comparison is known by one number: its file's id times this, plus its place in the file. */
export const PLACES_A_FILE = 2 ** 18;
export const SETTINGS_VARIABLE = "DIFFRIG_TRACING";
/** In place of a request's id, in the record of a program that the rig does not host. */
export const NO_ID = -1;
/** The same, in the record of what ran while a function engine was loaded. */
export const LOADING = -2;

export interface TraceSettings {
  /** The file that the records are added to. */
  log: string;
  /** The folder of the files that have been instrumented, each with its outline. */
  cache: string;
  /** For a function engine: its game's file. Its host tells where each case ends. */
  game?: string;
  withComparisons: boolean;
}

/** What the host calls around each case. */
export interface Tracer {
  start(withOperands: boolean): void;
  tell(id: number): void;
}

declare global {
  /** Only in a traced engine's process. */
  var __diffrigTracer: Tracer | undefined;
}

export type Operand = string | number;
/** What a comparison had, and what would have made it equal. Either may be the one that comes from the case. */
export type Operands = [Operand, Operand];

/** What one engine did in one case. Each list holds pairs: a number of `PLACES_A_FILE`, and then a figure. */
export interface EngineTrace {
  /** With how often each ran. */
  branches: Float64Array;
  /** With how near each came to being equal. */
  comparisons: Float64Array;
  operands?: Operands[];
}

const HEAD = 4;
const BYTES = Float64Array.BYTES_PER_ELEMENT;

export function recordOf(id: number, branches: number[], comparisons: number[], operands?: Operands[]): Uint8Array {
  const text = Buffer.from(operands ? JSON.stringify(operands) : "");
  const numbers = HEAD + branches.length + comparisons.length;
  const record = new Float64Array(numbers + Math.ceil(text.length / BYTES));
  record.set([id, branches.length, comparisons.length, text.length]);
  record.set(branches, HEAD);
  record.set(comparisons, HEAD + branches.length);
  const bytes = new Uint8Array(record.buffer);
  bytes.set(text, numbers * BYTES);
  return bytes;
}

/** Yields each whole record, with the number of bytes up to its end. */
export function* recordsIn(bytes: ArrayBuffer): Generator<[id: number, trace: EngineTrace, end: number]> {
  const numbers = new Float64Array(bytes, 0, Math.floor(bytes.byteLength / BYTES));
  for (let start = 0; start + HEAD <= numbers.length; ) {
    const [id, branches, comparisons, letters] = numbers.subarray(start, start + HEAD);
    const [middle, textAt] = [start + HEAD + branches, start + HEAD + branches + comparisons];
    const end = textAt + Math.ceil(letters / BYTES);
    if (end > numbers.length) return;
    const operands = letters > 0 ? JSON.parse(Buffer.from(bytes, textAt * BYTES, letters).toString()) : undefined;
    const trace = { branches: numbers.subarray(start + HEAD, middle), comparisons: numbers.subarray(middle, textAt) };
    yield [id, { ...trace, operands }, end * BYTES];
    start = end;
  }
}
