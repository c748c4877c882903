// These two libraries ship no types. Only what the examples call is declared.
declare module "commonmark" {
  export class Parser {
    parse(text: string): unknown;
  }
  export class HtmlRenderer {
    render(tree: unknown): string;
  }
}

declare module "js-chess-engine" {
  class Game {
    constructor(fen: string);
    move(from: string, to: string): unknown;
    moves(): Record<string, string[]>;
    exportFEN(): string;
    exportJson(): { check: boolean };
  }
  const library: { Game: typeof Game };
  export default library;
}
