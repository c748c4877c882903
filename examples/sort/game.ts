// Two ways in which the system's sort orders numbers. Neither program knows of the rig.
import { defineGame } from "diffrig";

export default defineGame({
  generate: (_seed, { random }) => ({ stdin: random.several(0, 5, () => random.float(0, 1e22)).join("\n") }),
  engines: { numeric: { program: "LC_ALL=C sort -n" }, general: { program: "LC_ALL=C sort -g" } },
});
