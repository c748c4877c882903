import { INPUT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";

export const history: Mechanic = {
  name: "history",
  groups: INPUT,
  share: 1.3,

  commands: { undo: { examples: ["undo"] }, save: { examples: ["save"] }, load: { examples: ["load"] } },

  move(draft) {
    const { random } = draft;
    if (draft.saved && random.chance(0.5)) draft.load();
    else if (draft.history.length > 0 && random.chance(0.55))
      random.several(1, Math.min(3, draft.history.length), () => draft.undo());
    else {
      draft.save();
      if (random.chance(0.5)) return;
      random.several(1, 2, () => draft.move());
      draft.load();
    }
  },

  tweak(draft) {
    if (draft.history.length > 0) draft.undo();
  },

  fired: (moment) => moment.is("undo", "save", "load"),
  during: ["undo", "save", "load"],
  errors: ["nothing to undo", "nothing saved"],
};
