import { type Frame, readFrames } from "../generators/frames/frame.js";
import { Moment } from "../generators/frames/moment.js";
import { alongHistory } from "../generators/frames/timeline.js";
import type { Mechanic } from "../generators/mechanic.js";
import type { Card, Level } from "../generators/model.js";
import { MECHANICS, SEQUENCES } from "../generators/registry.js";
import type { Case, Reply } from "../harness/core/case.js";
import type { Observation, Reach } from "../harness/core/game.js";
import { specEvents } from "./spec.js";

/** The commands within which a mechanic can fire, and the mechanics that it excludes. */
interface Scope {
  kinds: string[];
  excludes: Record<string, string | undefined>;
  /** Why it cannot meet one that fires in none of those. */
  apart: string;
}

const SCOPES = new Map(MECHANICS.map((one) => [one.name, scopeOf(one)]));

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
    const x = SCOPES.get(first);
    const y = SCOPES.get(second);
    if (!x || !y) return undefined;
    for (const kind of x.kinds) if (y.kinds.includes(kind)) return x.excludes[second] ?? y.excludes[first];
    return (y.kinds.length < x.kinds.length ? y : x).apart;
  },
};

function firedIn(moment: Moment): string[] {
  const names: string[] = [];
  for (const { name, fired } of TESTS) if (fired(moment)) names.push(name);
  return names;
}

function scopeOf({ during, excludes = {} }: Mechanic): Scope {
  // A `choose` goes on with the command that paused, so it is no kind of its own.
  const kinds = during.flatMap((kind) => (kind === "sequence" ? SEQUENCES.filter((word) => word !== "choose") : kind));
  return { kinds, excludes, apart: `one fires only in: ${kinds.join(", ")}; the other never does` };
}

function withDefined(cards: ReadonlyMap<string, Card>, { command, line }: Frame): ReadonlyMap<string, Card> {
  if (command !== "define") return cards;
  const card: Card = JSON.parse(line.slice(command.length));
  return new Map(cards).set(card.name, card);
}
