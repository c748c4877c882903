// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.

/** Those from Undo on are outside the history (CMD-10). */
export const enum Verb {
  Step,
  Play,
  End,
  Power,
  Choose,
  Summon,
  Give,
  Draw,
  Damage,
  Destroy,
  Place,
  Define,
  Assemble,
  Attack,
  Undo,
  Save,
  Load,
}
