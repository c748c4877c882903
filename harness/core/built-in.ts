/** The built-in game's own flags, by their field in the options. Any game may read them. */
export type OwnFlags = Record<string, [flag: string, help: string]>;

/** The game that is run when no other is named. */
export interface BuiltIn {
  name: string;
  flags: OwnFlags;
}
