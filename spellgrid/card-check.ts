import type { Level } from "../generators/model.js";
import { badInput } from "../harness/core/errors.js";
import { DEFAULT_LIMITS, Request } from "../harness/engines/engine.js";
import { withEngine } from "../harness/engines/open.js";
import { builtSpec } from "../harness/engines/spec.js";
import { filesIn } from "../harness/files/cases.js";
import { allCardsIn, cardsIn, combatFolderIn } from "./card-folder.js";
import { ENGINES } from "./engines.js";

/** An engine judges the cards; the rig only turns the place in its message into the card's file. */
export async function checkCardFolder(folder: string, { withStock }: { withStock: boolean }): Promise<void> {
  if (allCardsIn(folder).size === 0) throw badInput(`${folder}: holds no card (no file ends in .json)`);
  const combat = combatFolderIn(folder);
  await checkLot([folder], { stockCards: withStock });
  if (combat) await checkLot([folder, combat], { stockCards: withStock, combat: true });
}

async function checkLot(folders: string[], level: Level): Promise<void> {
  const [folder] = folders;
  const request = new Request({
    setup: { ...level, cards: folders.flatMap((one) => [...cardsIn(one).values()]) },
    script: [],
  });
  const answer = await withEngine(await builtSpec(ENGINES.a), DEFAULT_LIMITS, (engine) => engine.ask(request));
  if ("fault" in answer) throw badInput(`${folder}: the engine that checks cards ${answer.message}`);
  if ("frames" in answer) return;
  const detail = answer.detail ?? answer.error;
  const [, index, rest] = /^cards\[(\d+)\][.:]? ?(.*)/s.exec(detail) ?? [];
  throw badInput(
    index === undefined
      ? `${folder}: ${detail}`
      : `${folders.flatMap((one) => filesIn(one, ".json"))[Number(index)]}: ${rest}`,
  );
}
