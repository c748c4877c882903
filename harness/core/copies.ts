/** A game's hook gets copies, since one that sorts or shortens a list would change what the rig and the next hook see. */
import type { AnyCase, Reply, Trace } from "./case.js";
import { transcriptOf } from "./transcript.js";
import { revivedCase, writtenCase } from "./written.js";

export function copyOfCase(given: AnyCase): AnyCase {
  return revivedCase(JSON.parse(JSON.stringify(writtenCase(given))));
}

/** Many invariants never read the case, so it is copied when one does. */
export function copyOfTrace(trace: Trace<unknown>): Trace<unknown> {
  let own: AnyCase | undefined;
  return {
    get case(): AnyCase {
      own ??= copyOfCase(trace.case);
      return own;
    },
    set case(other: AnyCase) {
      own = other;
    },
    frames: [...trace.frames],
  };
}

/** Frames that are not printed yet stay so until the hook reads them. */
export function copyOfReply(reply: Reply): Reply {
  if (!("frames" in reply)) return { ...reply };
  if (!transcriptOf(reply)) return { ...reply, frames: [...reply.frames] };
  let own: string[] | undefined;
  return {
    get frames(): string[] {
      own ??= [...reply.frames];
      return own;
    },
  };
}
