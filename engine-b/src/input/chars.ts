// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.

export const enum Char {
  Tab = 9,
  LineFeed = 10,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Plus = 43,
  Comma = 44,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Backslash = 92,
  Tilde = 126,
}
