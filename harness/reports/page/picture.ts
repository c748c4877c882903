import type { Picture, Piece } from "../../core/game.js";
import { element } from "./dom.js";

const MOST_TILES = 900;
const MOST_STACKED = 8;

/** A tone's hue comes from its name, so that any game's tones get colours that stay the same. */
function pieceView({ text, tone }: Piece, differs = false): HTMLElement {
  const hue = [...(tone ?? "")].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 360, 0);
  const toned = tone !== undefined && tone !== "plain";
  return element(
    "span",
    { class: `piece${toned ? " toned" : ""}${differs ? " differs" : ""}`, style: `--hue:${hue}`, title: tone },
    text,
  );
}

/** Draws a frame, and outlines what the other picture has otherwise. */
export function pictureView({ grid = [], rows = [] }: Picture, other: Picture): HTMLElement {
  const differ = (mine: unknown, theirs: unknown): boolean => JSON.stringify(mine) !== JSON.stringify(theirs);
  const tile = (stack: Piece[], x: number, y: number): HTMLElement =>
    element(
      "td",
      { class: differ(stack, other.grid?.[y]?.[x]) ? "differs" : undefined },
      stack.slice(0, MOST_STACKED).map((piece) => pieceView(piece)),
      stack.length > MOST_STACKED && `+${stack.length - MOST_STACKED}`,
    );
  const fits = grid.length > 0 && grid.length * grid[0].length <= MOST_TILES;
  return element(
    "div",
    { class: "scroll" },
    fits &&
      element(
        "table",
        { class: "grid" },
        grid.map((row, y) =>
          element(
            "tr",
            {},
            row.map((stack, x) => tile(stack, x, y)),
          ),
        ),
      ),
    rows.map(({ label, pieces }, y) =>
      element(
        "div",
        {},
        element("span", { class: "label" }, label),
        pieces.map((piece, x) => pieceView(piece, differ(piece, other.rows?.[y]?.pieces[x]))),
      ),
    ),
  );
}
