// Two versions of Day.js on any date that fast-check can make.
import dayjs from "dayjs";
import old from "dayjs-old";
import { defineGame } from "diffrig";
import fc from "fast-check";

export default defineGame({
  generate: (_seed, { random }) => ({ setup: random.from(fc.date({ min: new Date("0100-01-02") })) }),
  engines: { old: (day) => old(day).format("YYYY-MM-DD"), new: (day) => dayjs(day).format("YYYY-MM-DD") },
});
