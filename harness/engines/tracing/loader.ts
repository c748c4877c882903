// Node's hooks for ES modules. They run in a thread of their own.
import type { InitializeHook, LoadHook } from "node:module";
import { fileURLToPath } from "node:url";
import { instrumented } from "./cache.js";
import type { TraceSettings } from "./record.js";

let settings: TraceSettings;

export const initialize: InitializeHook<TraceSettings> = (given) => {
  settings = given;
};

export const load: LoadHook = async (url, context, next) => {
  const loaded = await next(url, context);
  const { format, source } = loaded;
  if (format !== "module" || !source || !url.startsWith("file:")) return loaded;
  const text = typeof source === "string" ? source : new TextDecoder().decode(source);
  return { ...loaded, source: instrumented(text, fileURLToPath(url), settings) };
};
