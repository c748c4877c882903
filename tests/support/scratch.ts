// Vitest's global setup: one folder for the files of all tests, removed at the end.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "diffrig-test-"));
  provide("scratch", scratch);
  // The rig's cache of builds and compiled games must not be the user's own.
  process.env.XDG_CACHE_HOME = join(scratch, "cache");
  return () => rmSync(scratch, { recursive: true, force: true });
}
