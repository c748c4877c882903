import { deeper } from "../../draft/text.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Amount, type Effect, effect, trigger } from "../../model.js";

export const repeat: Mechanic = {
  name: "repeat",
  groups: WIDENED_CARDS,
  needs: ["cards"],
  stock: ["Arcane Missiles"],

  effect({ text }, scope) {
    if (scope.inRepeat || scope.depth > 1) return undefined;
    return {
      type: "repeat",
      times: text.amount(scope, 1, 3),
      effects: text.effects({ ...deeper(scope), inRepeat: true }, 2),
    };
  },

  misprint({ random }) {
    const inner = { type: "repeat", times: 1, effects: [{ type: "gainArmor", amount: 1 }] };
    const between = random.pick([
      inner,
      { type: "summon", card: "Nobody", count: 1 },
      { type: "switch", on: "self", cases: { A: [inner] } },
      { type: "switch", on: "self", cases: {}, default: [inner] },
    ]);
    return [trigger("battlecry"), effect({ type: "repeat", times: 1, effects: [between] })];
  },

  forecast: { repeat: (forecast, { effects }, owner) => forecast.run(effects as Effect[], owner) },

  fired: (moment) => moment.ran("repeat"),
  during: ANY_SEQUENCE,
  simpler: { repeat: (piece) => [piece.effects].flat() },
  english: {
    effects: {
      repeat: (e: { times: Amount; effects: Effect[] }, say) =>
        `Repeat ${say.amount(e.times)} times: ${say.effects(e.effects)}`,
    },
  },
};
