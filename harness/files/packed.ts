import { gunzipSync, gzipSync } from "node:zlib";
import { type Failure, restored, stored } from "../core/failure.js";
import { withCasesRevived, withCasesWritten } from "../core/written.js";

const packedFailures = new WeakMap<Failure, Uint8Array>();

export function pack(value: unknown): Uint8Array {
  return gzipSync(JSON.stringify(value), { level: 3 });
}

/** A failure is packed once, though both the journal and the queue of waiting findings keep it. */
export function packFailure(failure: Failure): Uint8Array {
  const packed = packedFailures.get(failure) ?? pack(withCasesWritten({ ...stored(failure), others: failure.others }));
  packedFailures.set(failure, packed);
  return packed;
}

export function unpackFailure(packed: Uint8Array): Failure {
  return restored(withCasesRevived(JSON.parse(gunzipSync(packed).toString())));
}
