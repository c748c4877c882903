import { Frame, type LogEvent, type ShownCard, type ShownPlayer } from "../generators/frames/frame.js";
import { bare } from "../generators/frames/rules.js";
import { firstDifference, without } from "../harness/core/lines.js";

/** Says where two frames first differ and how, in words that hold for other cases of the same bug: no ids, names or figures. */
export function symptom(a: string, b: string): string {
  const [left, right] = [new Frame(a), new Frame(b)];
  if (left.line !== right.line) return "echo";
  if (left.error !== right.error) return `error: ${errorDifference(left.error, right.error)}`;
  if (left.log.text !== right.log.text) return `log: ${logDifference(left.log.value, right.log.value)}`;
  if (left.rules.text !== right.rules.text && bareGrid(left) === bareGrid(right))
    return `rules: ${rulesDifference(left.rules.text, right.rules.text)}`;
  if (left.grid.text !== right.grid.text) return `grid: ${gridDifference(left, right)}`;
  if (left.players.text !== right.players.text)
    return `table: ${tableDifference(left.players.value, right.players.value)}`;
  return left.choice.text === right.choice.text ? "status" : "choice";
}

/** CMD-13 tries these first, in this order. */
const EARLY_ERRORS = ["unknown command", "bad arguments", "game over", "choice pending", "no choice pending"];

/** What the engine that passes an early error by goes on to say is a matter of the case, not of the bug. */
function errorDifference(left = "none", right = "none"): string {
  const earliest = EARLY_ERRORS.find((error) => error === left || error === right);
  return [left, right].map((error) => ((earliest ?? error) === error ? error : "another outcome")).join(" against ");
}

/** What the second list has, held against the first. */
function surplus(first: readonly string[], second: readonly string[]): "fewer" | "more" | "other" | undefined {
  const [lacks, adds] = [without(first, second).length > 0, without(second, first).length > 0];
  return lacks ? (adds ? "other" : "fewer") : adds ? "more" : undefined;
}

function logDifference(left: LogEvent[], right: LogEvent[]): string {
  const [mine, theirs] = [left, right].map((log) => log.map(({ text }) => text));
  const at = firstDifference(mine, theirs);
  if (at === left.length && at === right.length) return "depth";
  const [first, second] = [left[at]?.name, right[at]?.name];
  const how = surplus(mine.slice(at), theirs.slice(at));
  if (how === undefined) return `order of ${[...new Set([first, second])].join(" and ")}`;
  if (how === "fewer") return `${without(mine.slice(at), theirs.slice(at))[0].split(" ")[0]} too few`;
  if (how === "more") return `${without(theirs.slice(at), mine.slice(at))[0].split(" ")[0]} too many`;
  return first === second ? `another ${first}` : `${first} against ${second}`;
}

function rulesDifference(left: string, right: string): string {
  const [mine, theirs] = [left, right].map((text) => text.replaceAll(" (cancelled)", "").split("\n").filter(Boolean));
  return mine.join() === theirs.join() ? "cancelled" : (surplus(mine, theirs) ?? "order");
}

function bareGrid({ grid }: Frame): string {
  return JSON.stringify(grid.value.map((row) => row.map((stack) => stack.map(bare))));
}

function gridDifference(left: Frame, right: Frame): string {
  const [mine, theirs] = [left, right].map(({ grid }) =>
    grid.value.flatMap((row, y) => row.flatMap((stack, x) => stack.map((thing) => [bare(thing), x, y]))),
  );
  const things = surplus(...([mine, theirs].map((all) => all.map(([thing]) => String(thing))) as [string[], string[]]));
  if (things) return `${things} things`;
  if (surplus(mine.map(String), theirs.map(String))) return "places";
  if (bareGrid(left) !== bareGrid(right)) return "order on a tile";
  return String(left.grid.value) === String(right.grid.value) ? "spacing" : "facing";
}

function tableDifference(left: ShownPlayer[], right: ShownPlayer[]): string {
  if (left.length !== right.length) return "players";
  for (const [i, mine] of left.entries()) {
    const theirs = right[i];
    const field = (["health", "armor", "fatigue", "deck", "power"] as const).find(
      (name) => mine[name] !== theirs[name],
    );
    const how =
      cardsDifference("row", mine.board, theirs.board) ??
      cardsDifference("hand", mine.hand, theirs.hand) ??
      (field && `a hero's ${field}`);
    if (how) return how;
  }
  return "text";
}

function cardsDifference(place: string, left: ShownCard[], right: ShownCard[]): string | undefined {
  const [mine, theirs] = [left, right].map((cards) => cards.map(({ id }) => String(id)));
  if (mine.join() !== theirs.join())
    return surplus(mine, theirs) ? `${surplus(mine, theirs)} cards in a ${place}` : `order of a ${place}`;
  for (const [i, card] of left.entries()) {
    const other = right[i];
    if (card.quoted !== other.quoted) return `a name in a ${place}`;
    const [gone, added] = [without(card.states, other.states), without(other.states, card.states)];
    if (gone.length + added.length > 0) return `a minion's ${[...gone, ...added][0].replace(/\d+/, "attacked")}`;
    if (card.marked !== other.marked) return "a minion's mark";
    if (card.attack !== other.attack || card.health !== other.health || card.fullHealth !== other.fullHealth)
      return `figures in a ${place}`;
  }
  return undefined;
}
