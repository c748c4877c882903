import type { Reply } from "../core/case.js";
import { clip } from "../core/words.js";
import type { Request } from "./engine.js";

/** The reply that a line holds, or what is wrong with it. */
export function parseReply(line: string, request: Request): Reply | string {
  let reply: Record<string, unknown> | null;
  try {
    reply = JSON.parse(line);
  } catch {
    return `answered a line that is not JSON: ${excerpt(line)}`;
  }
  if (typeof reply !== "object" || reply === null) return `answered a line that is no object: ${excerpt(line)}`;
  if (reply.id !== request.id) return `answered the wrong id: ${excerpt(line)}`;
  const { frames, keys, error, detail } = reply;
  if (typeof error === "string" && frames === undefined)
    return typeof detail === "string" ? { error, detail } : { error };
  if (error !== undefined || !isStrings(frames)) return `answered neither frames nor an error: ${excerpt(line)}`;
  const due = request.asked.script.length + 1;
  if (frames.length !== due) return `answered the wrong number of frames: ${frames.length}, not ${due}`;
  return isStrings(keys) && keys.length === due ? { frames, keys } : { frames };
}

export function excerpt(output: string): string {
  return JSON.stringify(clip(output, 100));
}

function isStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
