import { badInput } from "../harness/core/errors.js";
import { DEFAULT_LIMITS, Request } from "../harness/engines/engine.js";
import { withEngine } from "../harness/engines/open.js";
import { builtSpec } from "../harness/engines/spec.js";
import { filesIn } from "../harness/files/cases.js";
import { cardsIn } from "./card-folder.js";
import { ENGINES } from "./engines.js";

/** An engine judges the cards; the rig only turns the place in its message into the card's file. */
export async function checkCardFolder(folder: string, { withStock }: { withStock: boolean }): Promise<void> {
  const cards = [...cardsIn(folder).values()];
  if (cards.length === 0) throw badInput(`${folder}: holds no card (no file ends in .json)`);
  const request = new Request({ setup: { stockCards: withStock, cards }, script: [] });
  const answer = await withEngine(await builtSpec(ENGINES.a), DEFAULT_LIMITS, (engine) =>
    engine.ask(request),
  );
  if ("fault" in answer) throw badInput(`${folder}: the engine that checks cards ${answer.message}`);
  if ("frames" in answer) return;
  const detail = answer.detail ?? answer.error;
  const [, index, rest] = /^cards\[(\d+)\][.:]? ?(.*)/s.exec(detail) ?? [];
  throw badInput(
    index === undefined ? `${folder}: ${detail}` : `${filesIn(folder, ".json")[Number(index)]}: ${rest}`,
  );
}
