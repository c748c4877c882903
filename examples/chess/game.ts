// Three chess libraries play the same random legal moves.
//   diffrig run --game examples/chess/game.ts --seeds 200 --keep-going
import { Chess } from "chess.js";
import { Chess as Chessops, kingCastlesTo, makeSquare, parseUci } from "chessops";
import { castlingSide } from "chessops/chess";
import { INITIAL_FEN, makeFen, parseFen } from "chessops/fen";
import { defineGame, type FunctionEngine, type Random } from "diffrig";
import jsChessEngine from "js-chess-engine";

/** A move is two squares, such as "e1g1". A pawn becomes a queen, because js-chess-engine offers nothing else. */
interface Board {
  play(move: string): void;
  moves(): string[];
  fen(): string;
  inCheck(): boolean;
}

function chessops(fen: string): Board {
  const game = Chessops.fromSetup(parseFen(fen).unwrap()).unwrap();
  return {
    play(move) {
      const { from, to } = parseUci(move) as { from: number; to: number };
      game.play({ from, to, promotion: game.board.pawn.has(from) && /[18]$/.test(move) ? "queen" : undefined });
    },
    moves: () =>
      [...game.allDests()].flatMap(([from, targets]) =>
        [...targets].map((to) => {
          // chessops writes castling as the king taking its own rook.
          const side = castlingSide(game, { from, to });
          return makeSquare(from) + makeSquare(side ? kingCastlesTo(game.turn, side) : to);
        }),
      ),
    fen: () => makeFen(game.toSetup()),
    inCheck: () => game.isCheck(),
  };
}

function chessJs(fen: string): Board {
  const game = new Chess(fen);
  return {
    play: (move) => game.move({ from: move.slice(0, 2), to: move.slice(2), promotion: "q" }),
    moves: () => game.moves({ verbose: true }).map(({ from, to }) => from + to),
    fen: () => game.fen(),
    inCheck: () => game.inCheck(),
  };
}

function jsChess(fen: string): Board {
  const game = new jsChessEngine.Game(fen);
  return {
    play: (move) => game.move(move.slice(0, 2), move.slice(2)),
    moves: () => Object.entries(game.moves()).flatMap(([from, all]) => all.map((to) => (from + to).toLowerCase())),
    fen: () => game.exportFEN(),
    inCheck: () => game.exportJson().check,
  };
}

/** Where the king and the rook of each castling right stand, on the 64 squares in FEN's order. */
const HOMES = { K: /K..R$/, Q: /R...K...$/, k: /^....k..r/, q: /^r...k/ };

const engine = (open: (fen: string) => Board): FunctionEngine<string, string, { board: Board; rights: string[] }> => ({
  start(fen) {
    const board = open(fen);
    // Listing the moves must leave the board as it is, and the first frame should show it if not.
    board.moves();
    const squares = fen.split(" ")[0].replace(/[\d/]/g, (run) => "1".repeat(Number(run) || 0));
    return { board, rights: Object.entries(HOMES).flatMap(([right, home]) => (home.test(squares) ? [right] : [])) };
  },
  step: ({ board }, move) => void board.play(move),
  moves: ({ board }) => board.moves(),
  // A library may print or drop an en-passant square or a castling right that nothing can use. Whether it then
  // offers the move is compared in `moves`.
  show({ board, rights }) {
    const [pieces, turn, claimed, , halfmoves, fullmoves] = board.fen().split(" ");
    const castling = rights.filter((right) => claimed.includes(right)).join("");
    const kings = pieces.match(/k/gi)?.length;
    return { pieces, kings, turn, castling, halfmoves, fullmoves, check: board.inCheck() };
  },
});

const ORDINARY = [INITIAL_FEN, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"];

/** Well-formed FEN that no game need reach: the castling rights and the en-passant square ignore the pieces. */
function oddPosition(random: Random): string {
  // Square 0 is a8 and square 63 is h1, as FEN lists them. An occupied square keeps its piece.
  const squares: string[] = Array(64).fill("1");
  const put = (piece: string, square: number): void => {
    const isStrandedPawn = /p/i.test(piece) && (square < 8 || square > 55);
    if (squares[square] === "1" && !isStrandedPawn) squares[square] = piece;
  };
  const turn = random.pick(["w", "b"]);
  const passedFile = random.chance(0.4) ? random.int(0, 7) : undefined;
  // Where the pawn that made the double step should stand. Other pieces often land there, or they would never matter.
  const behind = passedFile === undefined ? undefined : (turn === "w" ? 24 : 32) + passedFile;
  const anySquare = (): number => (behind !== undefined && random.chance(0.3) ? behind : random.int(0, 63));
  put("K", random.chance(0.5) ? anySquare() : 60);
  put("k", random.chance(0.5) ? anySquare() : 4);
  if (!squares.includes("k")) put("k", squares.indexOf("1"));
  if (behind !== undefined && random.chance(0.5)) put(turn === "w" ? "P" : "p", behind + (passedFile === 7 ? -1 : 1));
  random.several(0, 6, () => put(random.pick([..."PpPpNnBbRrQq"]), anySquare()));
  const castling = [..."KQkq"].filter(() => random.chance(0.1)).join("") || "-";
  const passed = passedFile === undefined ? "-" : "abcdefgh"[passedFile] + (turn === "w" ? 6 : 3);
  const ranks = squares.join("").replace(/.{8}(?!$)/g, "$&/");
  return `${ranks.replace(/1+/g, (run) => String(run.length))} ${turn} ${castling} ${passed} 0 1`;
}

export default defineGame({
  name: "chess",
  engines: { chessops: engine(chessops), "chess.js": engine(chessJs), "js-chess-engine": engine(jsChess) },
  mechanics: [{ name: "odd-positions" }],
  generate: (_seed, { random, mechanics }) =>
    mechanics.includes("odd-positions")
      ? { setup: oddPosition(random), moves: random.int(0, 6) }
      : { setup: random.pick(ORDINARY), moves: 40 },
  // chessops refuses a position in which the side to move could take the king. The rules say nothing of those.
  discard: (_case, [first]) => "error" in first && first.detail === "ERR_OPPOSITE_CHECK",
});
