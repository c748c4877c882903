// The types of the library's calls. They import nothing, so a program can use them without Node's types.

export type Target = "hero0" | "hero1" | number | { name: string };
export type Tile = readonly [x: number, y: number];

export type ChooserFunction = (kind: string, options: readonly string[]) => string;

export interface LogNode {
  event: string;
  children: LogNode[];
}
