import { join } from "node:path";
import { DIFFRIG } from "../common.js";
import { figure, medians, node, outFolder } from "./timing.js";

const CASES = "10000";
const [GAME, DRIVER] = ["queues.mjs", "queues-driver.mjs"].map((file) => join(import.meta.dirname, file));

/** Function engines, side by side with fast-check on the same pair of queues. */
export async function againstFastCheck(): Promise<void> {
  const result = await medians(async () => {
    const [rate, peerRate] = ["diffrig", "fast-check"].map((tool) => Number(node([DRIVER, tool, CASES]).stdout));
    process.env.WITH_BUG = "yes";
    const [own, peer] = [node([DIFFRIG, "run", "--game", GAME, ...outFolder()]), node([DRIVER, "fast-check", CASES])];
    process.env.WITH_BUG = "";
    if (!own.stdout.includes("Shrunk to") || peer.stdout !== "" || !(rate > 0 && peerRate > 0))
      throw new Error("both tools must find the bug, and only the bug");
    return {
      rate,
      peerRate,
      share: rate / peerRate,
      own: own.seconds,
      peer: peer.seconds,
      ratio: own.seconds / peer.seconds,
    };
  });
  console.log(
    `assertAgree against fast-check, on engines that agree: ${figure(result.share)} times its rate (${figure(result.rate)} against ${figure(result.peerRate)} cases/s)`,
  );
  console.log(
    `run against fast-check, from the start to the shrunk case: ${figure(result.ratio)} times its time (${figure(result.own)} against ${figure(result.peer)} s)`,
  );
}
