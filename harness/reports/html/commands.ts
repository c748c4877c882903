import type { Result } from "../../core/result.js";
import { shellWord } from "../../core/words.js";
import type { Command } from "../advice.js";
import { type Markup, markup } from "../markup.js";

/** Stands for the run's folder in a command, since only the browser knows where the report has been moved to. */
export const FOLDER_SLOT = "@diffrig-folder@";

export function commandsView({ folder = "." }: Result, commands: Command[]): Markup[] {
  const slot = markup`<span class="folder">${shellWord(folder)}</span>`;
  return commands.map(([label, line]) => {
    // If the slot opens a quoted word, the quote moves behind the folder, which has its own.
    const parts = line.split(RegExp(`('?)${FOLDER_SLOT}`)).map((part, i) => (i % 2 === 0 ? part : [slot, part]));
    return markup`<p class="command"><span>${label}</span><code>${parts}</code><button type="button" data-copy aria-label="Copy: ${label}">Copy</button></p>`;
  });
}
