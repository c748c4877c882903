/**
 * A counter that never falls below zero.
 * @type {import("diffrig").FunctionEngine<readonly ["add" | "take", number], { start: number }, { count: number }>}
 */
export const counter = {
  start: ({ start }) => ({ count: start }),
  step(state, [verb, amount]) {
    state.count = verb === "add" ? state.count + amount : Math.max(0, state.count - amount);
    return state.count;
  },
  show: ({ count }) => count,
};
