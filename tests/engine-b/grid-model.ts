// The grid's step, written down from grid.md and movement.md with no thought for speed. It has no bodies.

import { type Rule, readRules, ruleText } from "./rules-model.js";

type Way = "up" | "right" | "down" | "left";
interface Thing {
  name: string;
  x: number;
  y: number;
  facing: Way;
}
interface Pass {
  way: Way;
  drivers: Thing[];
  driversBreak?: boolean;
  leftOut?: Thing[];
}

const WAYS: Way[] = ["up", "right", "down", "left"];
const DELTAS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const OBJECTS = "BABA BOX DOOR FLAG FLOOR GOOP GRASS KEKE KEY LAVA LOVE ROCK SKULL WALL WATER".split(" ");
const MADE = [...OBJECTS, "TEXT"].sort();

const opposite = (way: Way) => WAYS[(WAYS.indexOf(way) + 2) % 4];
const kindOf = ({ name }: Thing) => (name === name.toUpperCase() ? "TEXT" : name.toUpperCase());
const placed = ({ name, x, y }: Thing) => `${name} ${x},${y}`;

/** GRID-6 */
function covered(subject: string): string[] {
  if (subject === "NOT ALL") return ["TEXT"];
  if (subject !== "ALL" && !subject.startsWith("NOT ")) return [subject];
  return [...OBJECTS, "MINION"].filter((kind) => `NOT ${kind}` !== subject);
}

export class GridModel {
  status = "playing";
  log: string[] = [];
  private things: Thing[];
  private readonly width: number;
  private readonly height: number;
  private rules: Rule[] = [];
  private applying = new Map<Thing, Rule[]>();
  // The joint move that is being decided.
  private going = new Map<Thing, Way>();
  private victims = new Map<Thing, string>();
  private partners: Thing[] = [];

  constructor(
    rows: string[],
    private readonly original: boolean,
  ) {
    const cells = rows.map((row) => row.split(" "));
    [this.width, this.height] = [cells[0].length, cells.length];
    this.things = cells.flatMap((row, y) =>
      row.flatMap((cell, x) =>
        (cell === "." ? [] : cell.split("+")).map((written) => {
          const [name, facing = "right"] = written.split(":");
          return { name, x, y, facing: facing as Way };
        }),
      ),
    );
  }

  private at(x: number, y: number) {
    return this.things.filter((thing) => thing.x === x && thing.y === y);
  }

  private tiles() {
    return Array.from({ length: this.height }, (_, y) => Array.from({ length: this.width }, (_, x) => this.at(x, y)));
  }

  private read() {
    const wordsOf = (tile: Thing[]) => tile.filter((thing) => kindOf(thing) === "TEXT").map(({ name }) => name);
    const words = this.tiles().map((row) => row.map(wordsOf));
    this.rules = readRules(words, this.original);
  }

  /** GRID-9 */
  private judge() {
    const rulesFor = (thing: Thing) => {
      const others = this.at(thing.x, thing.y).filter((other) => other !== thing);
      const isThere = (subject: string) => others.some((other) => covered(subject).includes(kindOf(other)));
      return this.rules.filter(
        ({ subject, lonely, on, onSubjects }) =>
          covered(subject).includes(kindOf(thing)) &&
          (!lonely || (lonely === "LONELY") === (others.length === 0)) &&
          onSubjects.every((other) => isThere(other) === (on === "ON")),
      );
    };
    this.applying = new Map(this.things.map((thing) => [thing, rulesFor(thing)]));
  }

  private times(thing: Thing, ending: string, verb = "IS") {
    return (this.applying.get(thing) ?? []).filter((rule) => rule.verb === verb && rule.ending === ending).length;
  }

  private is(thing: Thing, word: string, verb = "IS") {
    const isBuiltIn = word === "PUSH" && kindOf(thing) === "TEXT";
    return (isBuiltIn || this.times(thing, word, verb) > 0) && this.times(thing, `NOT ${word}`, verb) === 0;
  }

  private all(word: string) {
    this.judge();
    return this.things.filter((thing) => this.is(thing, word));
  }

  private isSolid(thing: Thing) {
    return ["PUSH", "STOP", "PULL"].some((word) => this.is(thing, word));
  }

  private layerOf(thing: Thing) {
    return this.at(thing.x, thing.y).filter((other) => this.is(other, "FLOAT") === this.is(thing, "FLOAT"));
  }

  private ignores(thing: Thing, other: Thing) {
    const opens = (key: Thing, door: Thing) => this.is(key, "OPEN") && this.is(door, "SHUT");
    return (
      this.is(thing, "FLOAT") === this.is(other, "FLOAT") &&
      (opens(thing, other) || (this.original && opens(other, thing)))
    );
  }

  /** STEP-2 and ORIG-1 to ORIG-3 */
  private decide(pass: Pass): Thing[] {
    const { way, drivers, driversBreak, leftOut = [] } = pass;
    const [dx, dy] = DELTAS[way];
    const isIn = (thing: Thing) => !leftOut.includes(thing) && !this.partners.includes(thing);
    const isWeak = (thing: Thing) => this.original && this.is(thing, "WEAK");
    const ahead = (thing: Thing) => this.at(thing.x + dx, thing.y + dy).filter(isIn);
    const obstacles = (thing: Thing) =>
      ahead(thing).filter((other) => this.isSolid(other) && !isWeak(other) && !this.ignores(thing, other));
    const canMove = (thing: Thing): boolean =>
      Math.min(thing.x + dx, thing.y + dy, this.width - 1 - thing.x - dx, this.height - 1 - thing.y - dy) >= 0 &&
      obstacles(thing).every((other) => (this.is(other, "PUSH") || drivers.includes(other)) && canMove(other));
    let movers: Thing[] = [];
    const isMover = (thing: Thing) => movers.includes(thing);
    const isPushed = (thing: Thing) =>
      this.is(thing, "PUSH") &&
      this.at(thing.x - dx, thing.y - dy).some((other) => isMover(other) && !this.ignores(other, thing));
    const moves = (thing: Thing) =>
      (drivers.includes(thing) && canMove(thing)) ||
      (isPushed(thing) && (!isWeak(thing) || canMove(thing))) ||
      (this.is(thing, "PULL") && ahead(thing).some(isMover) && obstacles(thing).every(isMover));
    for (let count = -1; count < movers.length; movers = this.things.filter(isIn).filter(moves)) count = movers.length;

    const isFree = (thing: Thing) => this.victims.get(thing) !== "Unlocked";
    const partnerCount = this.partners.length;
    for (const mover of this.original ? movers.filter(isFree) : []) {
      const partner = ahead(mover).find((other) => this.ignores(mover, other) && !isMover(other) && isFree(other));
      if (!partner) continue;
      this.partners.push(partner);
      this.victims.set(mover, "Unlocked").set(partner, "Unlocked");
    }
    if (this.partners.length > partnerCount) return this.decide(pass);
    for (const thing of this.things.filter(isWeak).filter(isIn).filter(isFree)) {
      const isForced = isPushed(thing) || (driversBreak && drivers.includes(thing));
      if (isForced && !isMover(thing)) this.victims.set(thing, "Broke");
    }
    for (const mover of movers) this.going.set(mover, way);
    return movers;
  }

  private made(thing: Thing, verb: string): Thing[] {
    const nouns = MADE.filter((noun) => this.is(thing, noun, verb));
    return nouns.map((noun) => ({ ...thing, name: noun === "TEXT" ? kindOf(thing) : noun.toLowerCase() }));
  }

  private replace(thing: Thing, made: Thing[]) {
    this.things = [...this.things.filter((other) => other !== thing), ...made];
  }

  /** STEP-9 */
  private destroy() {
    for (const victim of this.things.filter((thing) => this.victims.has(thing))) {
      const drops = this.made(victim, "HAS");
      this.log.push(`${this.victims.get(victim)} ${placed(victim)}`, ...drops.map((drop) => `Dropped ${placed(drop)}`));
      this.replace(victim, drops);
    }
    this.victims.clear();
  }

  private shift() {
    this.destroy();
    for (const [thing, way] of this.going) {
      Object.assign(thing, { x: thing.x + DELTAS[way][0], y: thing.y + DELTAS[way][1], facing: way });
    }
    this.going.clear();
    this.partners = [];
  }

  /** STEP-4 or ORIG-5 */
  private moveMovers() {
    let members = this.all("MOVE");
    for (const isFirstTry of [true, false]) {
      const groups = WAYS.map((way) => ({ way, drivers: members.filter(({ facing }) => facing === way) }));
      const earlier = new Map(this.going);
      const moved = groups.flatMap((group) => {
        this.judge();
        const movers = this.decide({ ...group, leftOut: this.things.filter((one) => earlier.get(one) === group.way) });
        if (this.original) return movers;
        this.shift();
        return movers.filter((mover) => group.drivers.includes(mover));
      });
      members = members.filter((member) => isFirstTry && !moved.includes(member));
      for (const { way, drivers } of groups) {
        for (const driver of drivers) if (members.includes(driver)) driver.facing = opposite(way);
      }
    }
    this.shift();
  }

  /** STEP-11 */
  private moveRiders() {
    const allBelts = this.all("SHIFT");
    const riders = this.things.flatMap((thing) => {
      const belts = this.layerOf(thing).filter((other) => other !== thing && allBelts.includes(other));
      const rounds = belts.reduce((sum, belt) => sum + this.times(belt, "SHIFT"), 0);
      return belts.slice(-1).map(({ facing }) => ({ thing, way: facing, rounds }));
    });
    for (const { thing, way } of riders) thing.facing = way;
    for (let round = 1; round <= 16 && riders.some(({ rounds }) => rounds >= round); round++) {
      this.judge();
      for (const way of WAYS) {
        const group = riders.filter((rider) => rider.way === way && rider.rounds >= round);
        this.decide({ way, drivers: group.map(({ thing }) => thing), driversBreak: true });
      }
      this.shift();
    }
  }

  /** STEP-5 */
  private convert() {
    this.judge();
    for (const thing of this.things) {
      const made = this.made(thing, "IS");
      if (this.times(thing, `NOT ${kindOf(thing)}`) > 0) {
        this.log.push(`Vanished ${placed(thing)}`);
        this.replace(thing, []);
      } else if (!this.is(thing, kindOf(thing)) && made.length > 0) {
        this.log.push(`Converted ${placed(thing)} to ${made.map(({ name }) => name).join("+")}`);
        this.replace(thing, made);
      }
    }
  }

  /** STEP-12 */
  private fall() {
    for (const thing of this.all("FALL").sort((first, second) => second.y - first.y)) {
      while (thing.y + 1 < this.height && !this.at(thing.x, thing.y + 1).some((one) => this.isSolid(one))) thing.y++;
    }
  }

  private meets(thing: Thing, prey: string, cause: string) {
    return this.is(thing, prey) && this.layerOf(thing).some((other) => this.is(other, cause));
  }

  /** STEP-8 */
  private isUnlocked(thing: Thing) {
    const victims: Thing[] = [];
    for (;;) {
      const [open, shut] = ["OPEN", "SHUT"].map((word) =>
        this.layerOf(thing).find((other) => this.is(other, word) && !victims.includes(other)),
      );
      if (!open || !shut) return victims.includes(thing);
      victims.push(open, shut);
    }
  }

  /** STEP-7 */
  private hazards() {
    const hazards: Record<string, (thing: Thing) => boolean> = {
      Sank: (thing) => this.layerOf(thing).length > 1 && this.layerOf(thing).some((one) => this.is(one, "SINK")),
      Broke: (thing) => this.layerOf(thing).length > 1 && this.is(thing, "WEAK"),
      Melted: (thing) => this.meets(thing, "MELT", "HOT"),
      Defeated: (thing) => this.meets(thing, "YOU", "DEFEAT"),
      Unlocked: (thing) => this.isUnlocked(thing),
    };
    for (const [logs, isVictim] of Object.entries(hazards)) {
      this.judge();
      for (const thing of this.things.filter(isVictim)) this.victims.set(thing, logs);
      this.destroy();
    }
  }

  /** STEP-1 */
  step(way: string) {
    this.log = [];
    this.read();
    if (way !== "wait") {
      const drivers = this.all("YOU");
      this.decide({ way: way as Way, drivers, driversBreak: true });
      this.shift();
      for (const driver of drivers) driver.facing = way as Way;
    }
    this.moveMovers();
    this.moveRiders();
    for (const stage of [this.convert, this.fall, this.hazards]) {
      this.read();
      stage.call(this);
    }
    this.read();
    if (this.all("YOU").some((thing) => this.meets(thing, "YOU", "WIN"))) this.status = "won";
  }

  /** GRID-8 */
  private isCancelled({ subject, verb, ending }: Rule) {
    const denials = this.rules.filter((rule) => !rule.lonely && !rule.on && rule.verb === verb);
    const denied = denials.filter((rule) => rule.ending === `NOT ${ending}`).flatMap((rule) => covered(rule.subject));
    return covered(subject).every((kind) => denied.includes(kind));
  }

  /** OUT-2, with one space between cells. */
  print() {
    this.read();
    this.judge();
    const shown = (thing: Thing) =>
      this.is(thing, "MOVE") || this.is(thing, "SHIFT") ? `${thing.name}:${thing.facing}` : thing.name;
    const marks = new Map(this.rules.map((rule) => [ruleText(rule), this.isCancelled(rule) ? " (cancelled)" : ""]));
    return {
      grid: this.tiles().map((row) => row.map((tile) => tile.map(shown).join("+") || ".").join(" ")),
      rules: [...marks.keys()].sort().map((text) => text + marks.get(text)),
    };
  }
}
