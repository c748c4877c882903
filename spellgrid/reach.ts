import { type Frame, readFrames } from "../generators/frames/frame.js";
import { Moment } from "../generators/frames/moment.js";
import { alongHistory } from "../generators/frames/timeline.js";
import type { Mechanic } from "../generators/mechanic.js";
import type { Card, Level } from "../generators/model.js";
import { MECHANICS, SEQUENCES } from "../generators/registry.js";
import type { Case, Reply } from "../harness/core/case.js";
import type { Observation, Reach } from "../harness/core/game.js";
import { specEvents } from "./spec.js";

/** By a mechanic's name: the commands within which it can fire, and the mechanics that it excludes. */
const SCOPES = new Map<string, { kinds: string[]; excludes: Record<string, string | undefined> }>(
  MECHANICS.map((one) => [one.name, { kinds: kindsOf(one), excludes: one.excludes ?? {} }]),
);

/** Mechanics differ in shape, which makes each slow to read, and every command asks them all. */
const TESTS = MECHANICS.map(({ name, fired }) => ({ name, fired }));

export const reach: Reach = {
  get tags() {
    return { event: specEvents(), error: [...new Set(MECHANICS.flatMap(({ errors = [] }) => errors))].sort() };
  },

  observe(observed: Case, reply: Reply): Observation[] {
    if ("error" in reply) {
      return [
        {
          mechanics: MECHANICS.filter(({ errors }) => errors?.includes(reply.error)).map(({ name }) => name),
          tags: { error: [reply.error] },
        },
      ];
    }
    const level = observed.setup as Level;
    const frames = readFrames(reply.frames);
    const registries = alongHistory<ReadonlyMap<string, Card>>(
      frames,
      new Map(level.cards?.map((card) => [card.name, card])),
      withDefined,
    );
    let before = frames[0];
    return frames.slice(1).map((frame, i): Observation => {
      const moment = new Moment(level, registries[i + 1], before, frame);
      if (frame.hasState) before = frame;
      const counts = frame.line !== "" && !observed.malformed?.includes(i);
      return {
        mechanics: firedIn(moment),
        tags: { event: moment.log.map(({ name }) => name), error: frame.error === undefined ? [] : [frame.error] },
        outcome: counts ? (frame.hasState ? "accepted" : "refused") : undefined,
        over: before.status !== "playing",
      };
    });
  },

  impossible(first: string, second: string): string | undefined {
    const [x, y] = [SCOPES.get(first), SCOPES.get(second)];
    if (!x || !y) return undefined;
    if (x.kinds.some((kind) => y.kinds.includes(kind))) return x.excludes[second] ?? y.excludes[first];
    return `one fires only in: ${(y.kinds.length < x.kinds.length ? y : x).kinds.join(", ")}; the other never does`;
  },
};

function firedIn(moment: Moment): string[] {
  const names: string[] = [];
  for (const { name, fired } of TESTS) if (fired(moment)) names.push(name);
  return names;
}

/** A `choose` goes on with the command that paused, so it is no kind of its own. */
function kindsOf({ during }: Mechanic): string[] {
  return during.flatMap((kind) => (kind === "sequence" ? SEQUENCES.filter((word) => word !== "choose") : kind));
}

function withDefined(cards: ReadonlyMap<string, Card>, { command, line }: Frame): ReadonlyMap<string, Card> {
  if (command !== "define") return cards;
  const card: Card = JSON.parse(line.slice(command.length));
  return new Map(cards).set(card.name, card);
}
