// The tokens of a command (CMD-1, CMD-2). Whatever does not fit is `bad arguments`.
import { refuse } from "./errors.js";
import { asInteger } from "./shape.js";
import type { Side } from "./state.js";

export type CardToken = { id: number } | { name: string };
export type TargetToken = { hero: Side } | CardToken;

const CAPITAL = /[A-Z]/;
const ASCII = /^[ -~]*$/;

function isBlank(character: string): boolean {
  return character === " " || character === "\t";
}

/** A trimmed line, read from the left. */
export class Tokens {
  private at = 0;

  constructor(private readonly line: string) {}

  isDone(): boolean {
    return this.at >= this.line.length;
  }

  /** The next run of characters other than blanks, or the empty string at the end. */
  word(): string {
    const start = this.at;
    while (!this.isDone() && !isBlank(this.line[this.at])) this.at++;
    const word = this.line.slice(start, this.at);
    while (isBlank(this.line[this.at])) this.at++;
    return word;
  }

  /** The next word, with only A to Z lowered (CMD-1). `toLowerCase` alone turns the Kelvin sign into `k`. */
  foldedWord(): string {
    const word = this.word();
    if (!CAPITAL.test(word)) return word;
    return ASCII.test(word) ? word.toLowerCase() : word.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  }

  rest(): string {
    const rest = this.line.slice(this.at);
    this.at = this.line.length;
    return rest;
  }

  /** Takes the next word if it is this one, in any ASCII letter case. */
  accept(keyword: string): boolean {
    const start = this.at;
    if (this.foldedWord() === keyword) return true;
    this.at = start;
    return false;
  }

  private matching(pattern: RegExp): RegExpExecArray {
    return pattern.exec(this.word()) ?? refuse("bad arguments");
  }

  number(): number {
    return Number(this.matching(/^[+-]?\d+$/)[0]);
  }

  numberIn(min: number, max: number): number {
    const number = this.number();
    return number >= min && number <= max ? asInteger(number) : refuse("bad arguments");
  }

  player(): Side {
    return this.numberIn(0, 1) as Side;
  }

  tile(): [number, number] {
    const [, x, y] = this.matching(/^([+-]?\d+),([+-]?\d+)$/);
    return [Number(x), Number(y)];
  }

  isAtName(): boolean {
    return this.line[this.at] === '"';
  }

  name(): string {
    if (!this.isAtName()) refuse("bad arguments");
    const start = this.at++;
    while (!this.isDone() && !this.isAtName()) this.at += this.line[this.at] === "\\" ? 2 : 1;
    const end = this.at + 1;
    if (this.word() !== '"') refuse("bad arguments");
    try {
      return JSON.parse(this.line.slice(start, end));
    } catch {
      return refuse("bad arguments");
    }
  }

  card(): CardToken {
    return this.isAtName() ? { name: this.name() } : { id: Number(this.matching(/^#(\d+)$/)[1]) };
  }

  target(): TargetToken {
    if (this.accept("hero0")) return { hero: 0 };
    if (this.accept("hero1")) return { hero: 1 };
    return this.card();
  }
}
