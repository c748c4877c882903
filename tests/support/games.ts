// Games whose engines are functions, so that a whole run takes no process.
import { renewPins } from "../../harness/run/pinning.js";
import { run } from "../../spellgrid/index.js";
import sumsModule from "../harness/fixtures/sums.js";
import { folder } from "./cli.js";

export { gameWith as calculatorGame } from "../harness/fixtures/calculator.js";

function adder(faults: string[]) {
  return {
    start({ start }) {
      if (faults.includes("refuse")) throw new Error("too unlucky");
      return { sum: start, last: 0 };
    },
    step(state, line) {
      const n = Number(line.split(" ")[1]);
      state.sum += n + Number(n === 13 && faults.includes("wrong-sum"));
      state.last = n === 17 && faults.includes("wrong-last") ? -1 : n;
    },
    // What `show` throws is a crash.
    show(state) {
      if (faults.includes("never-shows")) throw new Error("no tables");
      if (state.last === 13 && faults.includes("range-error")) throw new RangeError(`no room for ${Math.random()}`);
      if (state.last === 17 && faults.includes("type-error")) throw new TypeError("seventeen is no number");
      return state;
    },
  };
}

/** The cases of fixtures/sums.js, with these faults in engine b: "add 13" is in seeds 7, 17 and so on, and "add 17" in 9, 19. */
export const sumsGame = (faults: string[] = [], members = {}) => ({
  name: "sums",
  generate: sumsModule.generate,
  engines: { a: adder([]), b: adder(faults) },
  ...members,
});

/** A run in this process, into a folder of its own. With no game it is of SpellGrid. */
export async function runOf(game, options = {}) {
  const { out = folder() } = options as { out?: string };
  return { ...(await run({ ...(game && { game }), timeout: "2m", ...options, out })), out };
}

export const failureOf = (script: unknown[], symptom: string, more = {}) => ({
  case: { setup: {}, script },
  verdict: "diverge" as const,
  symptom,
  message: "",
  answers: [{ frames: [] }, { frames: [] }],
  ...more,
});

/** Pins the witnesses of a known file to this game's engines, and returns the file. */
export async function pinned(known: string, game, options = {}) {
  await renewPins({ from: (await runOf(game, { seeds: 1, known, ...options })).out, known });
  return known;
}
