import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { aura, effect, type Selector, trigger } from "../../model.js";

export const randomPicks: Mechanic = {
  name: "random-picks",
  groups: WIDENED_CARDS,
  needs: ["selectors"],
  stock: ["Arcane Missiles", "Dark Cultist", "Knife Juggler", "Shadowboxer", "Alarm-o-Bot"],

  selector: ({ random, text }, scope) =>
    scope.steady
      ? undefined
      : {
          random: random.pick([1, 1, 2, 3, 10]),
          of: text.target(scope, ["allMinions", "allOtherCharacters", "minions"]),
        },

  // No pick may stand in a pattern or an aura, however deep.
  misprint({ random }) {
    const pick = { random: 1, of: "minions" };
    const subject = random.pick([pick, { or: ["self", pick] }, { neighbours: pick }]);
    const gain = effect({ type: "gainArmor", amount: 1 });
    return random.pick([
      [aura({ type: "stats", target: subject, attack: 1, health: 1 })],
      [trigger({ action: "heal", timing: "on", subject }), gain],
      [
        trigger({
          action: "heal",
          timing: "on",
          subject: "self",
          if: {
            left: 1,
            op: "<",
            right: 1,
            [random.pick(["left", "right"])]: random.pick([{ count: pick }, { sum: [1, { stat: "cost", of: pick }] }]),
          },
        }),
        gain,
      ],
    ]);
  },

  fired: (moment) => moment.ran("random"),
  during: ANY_SEQUENCE,
  simpler: { random: (piece) => [piece.of] },
  english: {
    selectors: {
      random(s: { random: number; of: Selector }, say) {
        const phrase = say.phrase(s.of);
        const among = `among ${say.all(s.of)}`;
        return phrase.proper || phrase.picked
          ? { tails: [[among, among]], picked: s.random }
          : { ...phrase, picked: s.random };
      },
    },
  },
};
