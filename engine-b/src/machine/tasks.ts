// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.

/**
 * All that is still to run stands on one stack of frames, the next task on top, so a paused game is plain data.
 *
 *   Task         Source     Subject   At               Left          Card      Target   Tile
 *   Entry        listener   subject   trigger number
 *   Activation   listener   subject   trigger number   activations
 *   Effects      source     subject   address          repeats       picked    chosen
 *   Draw         hero                                  draws
 *   Summon       source               card operand     tokens        picked    anchor   tile
 *   AfterSummon             minion
 *   Discovered   source
 *   BaseChosen   source
 *   DonorChosen  source                                              base
 *   HalfChosen   source               donor                          base
 *
 * The other tasks have no fields. A picked card, a base and a donor are ranks in the catalog.
 */
export const enum Frame {
  Task,
  Source,
  Subject,
  At,
  Left,
  Card,
  Target,
  Tile,
  Size,
}

export const enum Task {
  Entry,
  Activation,
  Effects,
  Draw,
  Summon,
  AfterSummon,
  Discovered,
  BaseChosen,
  DonorChosen,
  HalfChosen,
  MainPhase,
  AfterPhase,
  DeathLoop,
  EndDeathPhase,
  EndSequence,
  PassTurn,
  WinCheck,
  Blows,
  AfterAttack,
}

export const enum Stack {
  NoCard = -1,
  /** At each of 33 depths, a queue of 16 events for 15 listeners with 16 triggers, and a few frames beside it. */
  Frames = 33 * 4096,
}
