// Chess as a diffrig Game: chess.js against js-chess-engine.
//   diffrig run --game examples/chess/game.js --seeds 20 --keep-going
import { fileURLToPath } from "node:url";
import { Chess } from "chess.js";
import { Random } from "diffrig";

const PLIES = { tiny: 10, small: 60, medium: 400, large: 600, max: 1000 };
const adapter = fileURLToPath(new URL("engine.js", import.meta.url)).replaceAll("'", "'\\''");

/** @type {import("diffrig").Game} */
export default {
  name: "chess",
  engines: { a: `node '${adapter}' chess.js`, b: `node '${adapter}' js-chess-engine` },
  mechanics: [{ name: "moves" }, { name: "double-steps", needs: ["moves"] }],

  // A random legal game. Only a case's first difference is reported, so half the games
  // go without the pawn's double step, which would hide all that comes after it.
  generate(seed, { mechanics, size }) {
    const random = new Random(seed);
    const doubleSteps = mechanics.includes("double-steps") && seed % 2 === 1;
    const board = new Chess();
    const script = [];
    while (script.length < PLIES[size] && !board.isGameOver()) {
      const moves = random.shuffled(board.moves()).filter((move) => !/=[RBN]/.test(move));
      // Captures first, mostly, so that games reach their end.
      const ordered = random.chance(0.9) ? [...moves.filter((move) => move.includes("x")), ...moves] : moves;
      const isDoubleStep = (move) =>
        /^[a-h][45]/.test(move) && !board.get(move[0] + (board.turn() === "w" ? move[1] - 1 : +move[1] + 1));
      const chosen = ordered.find((move) => doubleSteps || !isDoubleStep(move));
      if (!chosen) break;
      const { from, to } = board.move(chosen);
      script.push(from + to);
    }
    return { setup: {}, script };
  },

  // Optional: dropping moves seldom leaves a legal game, so start from the position before the last one.
  shrinkPasses: [
    function* ({ case: { script }, frames }) {
      if (script.length < 2) return;
      const fields = frames[script.length - 1].split("\n").map((line) => line.split(": ")[1]);
      if (fields.length > 4) yield { setup: { fen: `${fields.slice(0, 4).join(" ")} 0 1` }, script: script.slice(-1) };
    },
  ],
};
