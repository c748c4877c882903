import type { Draft } from "../../draft/draft.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { quote } from "../../model.js";

export const pause: Mechanic = {
  name: "pause",
  groups: CORE_CARDS,
  needs: ["assemble"],
  share: 0.6,

  commands: {
    choose: {
      examples: ["choose 1", 'choose "Ash"'],
      isSequence: true,
      moves: ({ frame }) => frame.choice.value.options.map((option) => `choose ${quote(option)}`),
    },
  },

  // Before any card is made, so that only cards which the script sets off itself ask choices.
  template(draft) {
    if (draft.random.chance(0.5)) draft.level.chooser = "ask";
    draft.choices.answerer = (kinds) => {
      for (const kind of kinds) if (kind !== "base" || !draft.on("drafted-assemble")) answer(draft, kind);
    };
    return false;
  },

  move: (draft) =>
    draft.deliver((scope) => [
      ...draft.text.effects({ ...scope, staged: false }, 2),
      ...(scope.staged ? [{ type: "assemble", filter: {} }] : []),
      draft.text.effect(scope),
    ]),

  fired: (moment) => moment.frame.paused || moment.is("choose"),
  during: [...ANY_SEQUENCE, "undo", "save", "load"],
  errors: ["choice pending", "no choice pending", "not an option"],
};

function answer(draft: Draft, kind: string): void {
  const { random, cards } = draft;
  if (random.chance(0.08)) {
    draft.aside(
      random.pick([
        "end",
        "choose 0",
        "choose 99",
        'choose "Nobody"',
        'give 0 "Nobody"',
        "destroy #99",
        "draw 2",
        "place rock 99,0",
      ]),
    );
  }
  if (draft.on("history") && random.chance(0.2)) {
    const detour = random.pick<string[]>([
      ["choose 1", "undo"],
      ["choose 2", "load"],
      ["undo", "load"],
    ]);
    if (detour.includes("load")) draft.save();
    for (const line of detour) draft.aside(line);
  }
  const named = kind === "half" ? random.pick(["top", "bottom", '"bottom"']) : quote(random.pick(cards.all).name);
  // A guess may be refused, and the game would stay paused; so it is made only where it can be taken back.
  if (draft.on("history") && random.chance(0.25)) {
    draft.save();
    for (const line of [`choose ${named}`, "load"]) draft.aside(line);
  }
  draft.say(`choose ${kind === "base" || kind === "discover" ? random.pick([1, 1, 2]) : 1}`);
}
