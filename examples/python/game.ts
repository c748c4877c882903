// One counter three ways: as functions, as a Python command, and as functions served by a command.
import { defineGame } from "diffrig";
import { counter } from "./counter.mjs";

export default defineGame({
  name: "counter",
  // Commands run in this module's folder.
  engines: { functions: counter, python: "python3 engine.py", served: "node serve.mjs" },
  generate: (_seed, { random }) => ({
    setup: { start: random.int(0, 9) },
    script: random.several(1, 20, () => [random.pick(["add", "take"] as const), random.int(0, 9)] as const),
  }),
});
