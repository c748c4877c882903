// Stage 1 of a step (STEP-2 to STEP-4).
import { type Grid, stacksOf, type Thing, type Tile } from "./grid.js";
import { is, type Reading, thingsThatAre } from "./rules.js";
import { DIRECTIONS, type Direction } from "./words.js";

const COMPASS: Record<Direction, { dx: number; dy: number; opposite: Direction }> = {
  up: { dx: 0, dy: -1, opposite: "down" },
  right: { dx: 1, dy: 0, opposite: "left" },
  down: { dx: 0, dy: 1, opposite: "up" },
  left: { dx: -1, dy: 0, opposite: "right" },
};

/**
 * The stacks of a row or column, from the front: `lane[i - 1]` is ahead of `lane[i]`.
 * Things act only on their own lane, so three sweeps along it decide a pass, with no recursion.
 */
type Lane = Thing[][];

function isSolid(reading: Reading, { kind }: Thing): boolean {
  return is(reading, kind, "PUSH") || is(reading, kind, "STOP") || is(reading, kind, "PULL");
}

/** STEP-3: the things of a stack that none of the `obstacles` ahead holds back, as there are none or it ignores all. */
function unhindered(reading: Reading, stack: Thing[], obstacles: Thing[]): Thing[] {
  if (obstacles.length === 0) return stack;
  const allShut = obstacles.every(({ kind }) => is(reading, kind, "SHUT"));
  return stack.filter(({ kind }) => allShut && is(reading, kind, "OPEN"));
}

/** From the front, because whether a thing can move depends on the tile ahead. */
function thingsThatCanMove(reading: Reading, lane: Lane, drivers: Set<Thing>): Set<Thing> {
  const canMove = new Set<Thing>();
  const givesWay = (thing: Thing): boolean =>
    (is(reading, thing.kind, "PUSH") || drivers.has(thing)) && canMove.has(thing);
  for (let i = 1; i < lane.length; i++) {
    if (lane[i].length === 0) continue;
    const obstacles = lane[i - 1].filter((thing) => isSolid(reading, thing) && !givesWay(thing));
    for (const thing of unhindered(reading, lane[i], obstacles)) canMove.add(thing);
  }
  return canMove;
}

/** From the back, because a push travels forwards. */
function addPushed(reading: Reading, lane: Lane, movers: Set<Thing>): void {
  for (let i = lane.length - 1; i > 0; i--) {
    if (lane[i - 1].length === 0) continue;
    const pushers = lane[i].filter((thing) => movers.has(thing));
    if (pushers.length === 0) continue;
    const allOpen = pushers.every(({ kind }) => is(reading, kind, "OPEN"));
    for (const thing of lane[i - 1]) {
      const ignored = allOpen && is(reading, thing.kind, "SHUT");
      if (is(reading, thing.kind, "PUSH") && !ignored) movers.add(thing);
    }
  }
}

/** From the front, because a pull travels backwards. All that a pulled thing could push is a mover already. */
function addPulled(reading: Reading, lane: Lane, movers: Set<Thing>): void {
  for (let i = 1; i < lane.length; i++) {
    if (!lane[i - 1].some((thing) => movers.has(thing))) continue;
    const obstacles = lane[i - 1].filter((thing) => isSolid(reading, thing) && !movers.has(thing));
    for (const thing of unhindered(reading, lane[i], obstacles)) {
      if (is(reading, thing.kind, "PULL")) movers.add(thing);
    }
  }
}

/** The lanes that hold a driver. Nothing moves in any other. */
function lanesOf(grid: Grid, direction: Direction, drivers: Set<Thing>): Lane[] {
  const { dx, dy } = COMPASS[direction];
  const stacks = stacksOf(grid);
  const lines = new Set<Tile[]>();
  for (const { tile } of drivers) lines.add(dx === 0 ? grid.columns[tile.x] : grid.rows[tile.y]);
  const lanes: Lane[] = [];
  for (const line of lines) {
    const lane: Lane = [];
    for (const tile of line) lane.push(stacks[tile.index] ?? []);
    lanes.push(dx + dy === 1 ? lane.reverse() : lane);
  }
  return lanes;
}

/** STEP-2: runs one pass, and returns its movers. */
function pass(grid: Grid, reading: Reading, direction: Direction, drivers: Set<Thing>): Set<Thing> {
  const movers = new Set<Thing>();
  for (const lane of lanesOf(grid, direction, drivers)) {
    for (const thing of thingsThatCanMove(reading, lane, drivers)) {
      if (drivers.has(thing)) movers.add(thing);
    }
    addPushed(reading, lane, movers);
    addPulled(reading, lane, movers);
  }
  const { dx, dy } = COMPASS[direction];
  for (const thing of movers) {
    thing.tile = grid.rows[thing.tile.y + dy][thing.tile.x + dx];
    thing.facing = direction;
  }
  return movers;
}

/** STEP-4: runs the four passes, and returns each member that was no mover in its own, with that pass's direction. */
function fourPasses(grid: Grid, reading: Reading, members: Thing[]): Map<Thing, Direction> {
  const groups = DIRECTIONS.map((direction) => ({
    direction,
    group: members.filter(({ facing }) => facing === direction),
  }));
  const stuck = new Map<Thing, Direction>();
  for (const { direction, group } of groups) {
    if (group.length === 0) continue;
    const movers = pass(grid, reading, direction, new Set(group));
    for (const thing of group) {
      if (!movers.has(thing)) stuck.set(thing, direction);
    }
  }
  return stuck;
}

export function movement(grid: Grid, reading: Reading, direction: Direction | "wait"): void {
  if (direction !== "wait") {
    const you = thingsThatAre(grid, reading, "YOU");
    if (you.length > 0) pass(grid, reading, direction, new Set(you));
    for (const thing of you) thing.facing = direction;
  }
  const members = thingsThatAre(grid, reading, "MOVE");
  if (members.length === 0) return;
  const stuck = fourPasses(grid, reading, members);
  for (const [thing, blocked] of stuck) thing.facing = COMPASS[blocked].opposite;
  fourPasses(grid, reading, [...stuck.keys()]);
}
