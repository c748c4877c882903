import type { Draft } from "../../draft/draft.js";
import { CORE_GRID } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { LIMITS, OBJECT_NOUNS } from "../../model.js";

export const thingLimit: Mechanic = {
  name: "thing-limit",
  groups: CORE_GRID,
  needs: ["conversion", "conjunction"],
  share: 0.07,

  // One conversion that ends at the limit, or one thing from it; then whatever needs room for a thing.
  template(draft) {
    const { board, random } = draft;
    if (random.chance(0.45)) return false;
    const [seed, sinker, ...results] = random.shuffled(OBJECT_NOUNS);
    const sentences = [
      sentence(seed, results),
      ...(draft.on("has") && draft.on("sink")
        ? [[sinker, "IS", "SINK"], sentence(sinker, results.slice(0, 3), "HAS")]
        : []),
    ];
    for (const words of sentences) board.spellExactly(words);
    const total = LIMITS.things + random.pick([-1, 0, 0, 0, 1]) - sentences.flat().length - 2;
    pile(draft, seed, Math.floor(total / results.length), [0, 0]);
    pile(draft, results[0], total % results.length, [1, 0]);
    pile(draft, sinker, 2, [1, 1]);
    draft.level.chooser = "random";
    draft.say("wait");
    draft.say(`place ${board.object()} ${board.tile()}`);
    if (draft.on("bodies")) draft.table.summon(draft.cards.token(), 0, { at: board.tile() });
    return true;
  },

  // Far too many, so that every step skips its conversion, whatever else happens in it.
  prepare(draft) {
    const seed = draft.board.reserve();
    const results = OBJECT_NOUNS.filter((noun) => noun !== seed);
    for (let i = 0; i < results.length; i += 5) draft.board.spellExactly(sentence(seed, results.slice(i, i + 5)));
    pile(draft, seed, 600, draft.board.tile());
  },

  fired: (moment) => moment.logged("TooComplex") || moment.frame.error === "grid full",
  during: ["step", "place"],
  excludes: { conversion: "a conversion that is too complex is skipped whole" },
  errors: ["grid full"],
};

function sentence(subject: string, nouns: string[], verb = "IS"): string[] {
  return [subject, verb, ...nouns.flatMap((noun) => ["AND", noun]).slice(1)];
}

function pile({ board }: Draft, noun: string, things: number, tile: [number, number]): void {
  for (let left = things; left > 0; left--) board.put(noun.toLowerCase(), tile, false);
}
