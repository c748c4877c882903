import { type Frame, type ShownCard, unquote } from "../../generators/frames/frame.js";
import { DIRECTIONS, LIMITS } from "../../generators/model.js";

/**
 * Every playing command of a position. The order depends on places in rows and hands, never on ids, so two positions
 * with one key give the same commands by number. `aimless` says which cards cannot use a target.
 */
export function commandsAt(frame: Frame, aimless: (name: string) => boolean): string[] {
  if (frame.paused) return frame.choice.value.options.map((option) => `choose ${JSON.stringify(option)}`);
  // `wait` first, so that a solution says it where a blocked move would do as well.
  const commands = frame.grid.text === "" ? ["end"] : ["wait", ...DIRECTIONS, "end"];
  const { hand, board, power } = frame.players.value[frame.active];
  if (hand.length === 0 && power === undefined) return commands;

  const { inPlay } = frame;
  const targets = ["", " on hero0", " on hero1", ...inPlay.map((minion) => ` on ${nameAmong(minion, inPlay)}`)];
  const aims = (name: string): string[] => (aimless(name) ? [""] : targets);
  const slots = board.length < LIMITS.row ? ["", ...board.map((_, slot) => ` slot ${slot}`)] : [];
  for (const card of hand) {
    for (const aim of aims(unquote(card.quoted))) {
      for (const slot of card.health === undefined ? [""] : slots)
        commands.push(`play ${nameAmong(card, hand)}${aim}${slot}`);
    }
  }
  return power === undefined ? commands : [...commands, ...aims(power).map((aim) => `power${aim}`)];
}

function nameAmong(card: ShownCard, all: ShownCard[]): string {
  return all.some((other) => other !== card && other.quoted === card.quoted) ? `#${card.id}` : card.quoted;
}
