// Either chess library behind the batch protocol: node engine.js chess.js|js-chess-engine
import { createInterface } from "node:readline";

/** Each gives a new game: `move` throws on an illegal move, and a pawn becomes a queen. */
const LIBRARIES = {
  "chess.js": ({ Chess }, fen) => {
    const game = new Chess(fen);
    return {
      move: (from, to) => game.move({ from, to, promotion: "q" }),
      fen: () => game.fen(),
      verdict: () => (game.isCheckmate() ? "checkmate" : game.isGameOver() ? "draw" : "playing"),
    };
  },
  "js-chess-engine": ({ default: { Game } }, fen) => {
    const game = new Game(fen);
    return {
      move: (from, to) => game.move(from, to),
      fen: () => game.exportFEN(),
      verdict: () => {
        // It judges a position only while it lists the moves.
        game.moves();
        const { checkMate, isFinished } = game.exportJson();
        return checkMate ? "checkmate" : isFinished ? "draw" : "playing";
      },
    };
  },
};

function frame(game) {
  const [pieces, turn, castling, enPassant] = game.fen().split(" ");
  return `pieces: ${pieces}\nturn: ${turn}\ncastling: ${castling}\nen passant: ${enPassant}\nverdict: ${game.verdict()}`;
}

function play(game, move) {
  try {
    game.move(move.slice(0, 2), move.slice(2));
  } catch {
    return "illegal move";
  }
  return frame(game);
}

const name = process.argv[2];
const library = await import(name);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, setup, script } = JSON.parse(line);
  const game = LIBRARIES[name](library, setup.fen);
  console.log(JSON.stringify({ id, frames: [frame(game), ...script.map((move) => play(game, move))] }));
}
