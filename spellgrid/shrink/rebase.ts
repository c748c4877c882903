import { type Frame, readFrames, unquote } from "../../generators/frames/frame.js";
import { gridOf, type Level, type LevelMinion, type Player, type Tile } from "../../generators/model.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { levelOf, renumber, withLevel } from "./case-edits.js";

/** Starts from a later position: the level is rebuilt from a frame, and the commands before it go. */
export function* rebase({ case: shrunk, frames: texts }: Trace): Generator<Case> {
  const level = levelOf(shrunk);
  const frames = readFrames(texts);
  if (!level) return;
  for (let index = Math.min(shrunk.script.length, frames.length - 1); index > 0; index--) {
    const frame = frames[index];
    if (!frame.hasState || frame.paused || frame.players.value.length < 2) continue;
    const { fields, ids } = levelAt(level, frame);
    const later = renumber(shrunk.script.slice(index), (id) => ids.indexOf(id) + 1);
    // A frame shows neither the registered cards nor who is active in a way that a level could hold.
    const kept = frames
      .slice(1, index + 1)
      .filter(({ hasState, command }) => hasState && (command === "define" || command === "assemble"));
    const script = [...kept.map(({ line }) => line), ...(frame.active === 1 ? ["end"] : []), ...later];
    if (frame.active === 1) yield withLevel({ ...shrunk, script: later }, swapSides(fields));
    yield withLevel({ ...shrunk, script }, fields);
  }
}

function levelAt(level: Level, frame: Frame): { fields: Level; ids: number[] } {
  const cells = frame.grid.value;
  const isBody = (thing: string, id: number): boolean => Number.parseInt(thing.slice(1), 10) === id;
  const tileOf = (id: number): Tile | undefined =>
    cells.flatMap((row, y) =>
      row.flatMap((stack, x): Tile[] => (stack.some((thing) => isBody(thing, id)) ? [[x, y]] : [])),
    )[0];
  const shown = frame.players.value;
  const standing = shown.flatMap(({ board }, player) =>
    board.map((minion, slot) => ({ ...minion, player: player as Player, left: board.slice(0, slot) })),
  );
  standing.sort((x, y) => x.id - y.id);
  const minions = standing.map(({ id, quoted, player, left, health = 1 }): LevelMinion => {
    const card = unquote(quoted);
    const full = level.cards?.find(({ name }) => name === card)?.health ?? health;
    return {
      card,
      player,
      slot: left.filter((other) => other.id < id).length,
      health: Math.max(1, Math.min(health, full)),
      at: tileOf(id),
    };
  });
  const players = shown.map(({ health, armor, hand, deck, power }, player) => ({
    health: Math.max(1, health),
    armor: Math.min(999, armor),
    hand: hand.map(({ quoted }) => unquote(quoted)),
    deck: deck > 0 ? level.players?.[player]?.deck?.slice(-deck) : undefined,
    power,
  }));
  const grid =
    level.grid && gridOf(cells.map((row) => row.map((stack) => stack.filter((thing) => !thing.startsWith("#")))));
  const ids = [...standing, ...shown.flatMap(({ hand }) => hand)].map(({ id }) => id);
  return { fields: JSON.parse(JSON.stringify({ grid, minions, players })), ids };
}

function swapSides({ minions, players, ...rest }: Level): Level {
  return {
    ...rest,
    minions: minions?.map((minion) => ({ ...minion, player: minion.player === 1 ? 0 : 1 })),
    players: players?.toReversed(),
  };
}
