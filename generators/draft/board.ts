import { type Direction, gridOf, LIMITS, OBJECT_NOUNS, OPERATORS, type Tile, transposed } from "../model.js";
import type { Sheet } from "./sheet.js";

const OFFSETS: Record<Direction, Tile> = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** A small, crowded area for things, with the standing sentences in a legend below it or to its right. */
export class Board {
  readonly width: number;
  readonly height: number;
  readonly #cells: string[][][];
  readonly #legend: string[][] = [];
  readonly #unused: string[];
  readonly #words: string[];
  readonly #cast: string[] = [];
  readonly #roles = new Map<string, string>();
  #hazardTile: Tile | undefined;

  constructor(private readonly sheet: Sheet) {
    const { random, size } = sheet;
    this.width = random.int(...size.side);
    this.height = random.int(...size.side);
    this.#cells = Array.from({ length: this.height }, () => Array.from({ length: this.width }, () => []));
    this.#unused = random.shuffled(OBJECT_NOUNS);
    // WIN would end games early; its own mechanic brings it late.
    this.#words = sheet.swarm.words.filter((word) => word !== "WIN");
  }

  /** An object noun: with the given chance one that the case has already, so that properties meet on one kind. */
  noun(reuse = 1): string {
    const { random } = this.sheet;
    const fresh = this.#cast.length < 2 || !random.chance(reuse) ? this.#unused.pop() : undefined;
    if (fresh) this.#cast.push(fresh);
    return fresh ?? random.pick(this.#cast);
  }

  /** A noun that no other mechanic will be given. */
  reserve(): string {
    return this.#unused.shift() ?? this.noun();
  }

  /** Gives the property to a kind that has no things until its mechanic puts some. */
  reserveFor(property: string): void {
    const noun = this.reserve();
    this.#roles.set(property, noun);
    this.spellExactly([noun, "IS", property]);
  }

  /** An object whose kind the legend gives that property. */
  objectThatIs(property: string, reuse = 0.3): string {
    let noun = this.#roles.get(property);
    if (!noun) {
      noun = this.noun(reuse);
      this.#roles.set(property, noun);
      this.spell([noun, "IS", property]);
      if (this.sheet.random.chance(0.2)) this.spell([this.subject(), "IS", property]);
    }
    return noun.toLowerCase();
  }

  /** An object of one of the kinds that have been given a property, but for WIN. */
  anyRole(): string {
    const nouns = [...this.#roles].flatMap(([property, noun]) => (property === "WIN" ? [] : [noun]));
    return (this.sheet.random.pick(nouns) ?? this.noun()).toLowerCase();
  }

  object(): string {
    return this.noun().toLowerCase();
  }

  subject(): string {
    const { random } = this.sheet;
    return random.chance(0.8)
      ? this.noun()
      : random.pick(this.sheet.on("bodies") ? ["MINION", "MINION", "MINION", "TEXT", "ALL"] : ["TEXT", "ALL"]);
  }

  /** One of the active mechanics' words, or a noun. */
  word(): string {
    return this.sheet.random.chance(0.35) ? this.subject() : this.sheet.random.pick(this.#words);
  }

  /** A word that may follow IS. */
  property(): string {
    const word = this.word();
    return OPERATORS.includes(word) ? this.property() : word;
  }

  /** Adds a sentence to the legend, which the active mechanics may first vary. */
  spell(words: string[]): void {
    const varied = [...words];
    this.sheet.swarm.each("sentence", [varied]);
    this.spellExactly(varied);
  }

  spellExactly(words: string[]): void {
    this.#legend.push(words);
  }

  tile(): Tile {
    return [this.sheet.random.int(0, this.width - 1), this.sheet.random.int(0, this.height - 1)];
  }

  /** `length` tiles in a row, in that direction; fewer if the area is too small. */
  line(length: number, direction: Direction): Tile[] {
    const [dx, dy] = OFFSETS[direction];
    const span = Math.min(length, dx === 0 ? this.height : this.width);
    const start = (side: number, delta: number): number =>
      this.sheet.random.int(delta < 0 ? span - 1 : 0, delta > 0 ? side - span : side - 1);
    const [x, y] = [start(this.width, dx), start(this.height, dy)];
    return Array.from({ length: span }, (_, i) => [x + i * dx, y + i * dy]);
  }

  /** The tile `steps` away, if it is in the area. */
  beside([x, y]: Tile, direction: Direction, steps = 1): Tile | undefined {
    const tile: Tile = [x + steps * OFFSETS[direction][0], y + steps * OFFSETS[direction][1]];
    return this.#cells[tile[1]]?.[tile[0]] && tile;
  }

  /** Into the level, or by `place` once the script has begun. */
  put(thing: string, tile: Tile | undefined = this.tile(), mayFace = true): void {
    const { sheet } = this;
    const faced =
      mayFace && !thing.includes(":") && sheet.on("facing") && sheet.random.chance(0.5)
        ? `${thing}:${sheet.random.pick(Object.keys(OFFSETS))}`
        : thing;
    if (sheet.begun) sheet.say(`place ${faced} ${tile}`);
    else this.#cells[tile[1]][tile[0]].push(faced);
  }

  /** These things on one tile, which is often that of the last hazard, so that the order of hazards matters. */
  putHazard(things: string[]): void {
    if (!this.#hazardTile || this.sheet.random.chance(0.7)) this.#hazardTile = this.tile();
    for (const thing of things) this.put(thing, this.#hazardTile);
  }

  /** Each entry is one tile's things, in that direction; the tile after the last is kept in the area if it can be. */
  putInLine(stacks: string[][], direction: Direction): void {
    for (const [i, tile] of this.line(stacks.length + 1, direction).entries())
      for (const thing of stacks[i] ?? []) this.put(thing, tile);
  }

  /** Writes these tiles into the level's top row, where the oldest things are, in place of what stood there. */
  putFirst(stacks: string[][]): void {
    for (const [x, stack] of stacks.slice(-this.width).entries()) this.#cells[0][x] = stack;
  }

  /** Some of these things, more in a larger area. */
  scatter(thing: () => string, most: number): void {
    this.sheet.random.several(1, Math.ceil((most * this.width * this.height) / 20), () => this.put(thing()));
  }

  rows(): string[] {
    const { random } = this.sheet;
    const sideways = random.chance(0.4);
    const area = sideways ? transposed(this.#cells) : this.#cells;
    const width = Math.min(
      LIMITS.side,
      Math.max(area[0].length, ...this.#legend.map(({ length }) => length), this.#legend.length > 6 ? 7 : 0),
    );
    const lines: string[][][] = [];
    for (const words of random.shuffled(this.#legend)) {
      const room = lines.find(({ length }) => length + 1 + words.length <= width);
      if (room) room.push([], ...words.map((word) => [word]));
      else lines.push(words.slice(0, width).map((word) => [word]));
    }
    // At the largest size, the legend takes the place of the area's last rows.
    const all = [...area.slice(0, LIMITS.side - lines.length), ...lines].map((row) =>
      Array.from({ length: width }, (_, x) => row[x] ?? []),
    );
    return gridOf(sideways ? transposed(all) : all);
  }
}
