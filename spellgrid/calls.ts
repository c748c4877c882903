/** What the library's calls run. It is one module so that the bundle has few files, each of which takes time to load. */
export { leavingNothing } from "../harness/engines/reaper.js";
export { assertGreen } from "../harness/run/assert-agree.js";
export { bisectCase } from "../harness/run/bisect.js";
export { mergeShards } from "../harness/run/merge.js";
export { replayCase, shrinkCase } from "../harness/run/one-case.js";
export { runGame } from "../harness/run/run.js";
