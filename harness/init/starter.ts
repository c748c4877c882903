/** A game that runs as it is. It imports no value from the rig, so it also runs where that is installed globally. */
export function starterGame(isTypeScript: boolean): string {
  const typed = (text: string): string => (isTypeScript ? text : "");
  return `${typed('import type { GenerateContext } from "diffrig";\n\n')}// Import your own two implementations in place of these.
function oldSort(numbers${typed(": number[]")}) {
  const sorted${typed(": number[]")} = [];
  for (const number of numbers) sorted.splice(sorted.filter((other) => other <= number).length, 0, number);
  return sorted;
}

function newSort(numbers${typed(": number[]")}) {
  // To see a finding, call sort() with no argument.
  return [...numbers].sort((x, y) => x - y);
}

export default {
  // Makes one input for both. Draw it from \`random\` alone, so that it can be shrunk.
  generate: (_seed${typed(": number")}, { random }${typed(": GenerateContext")}) => random.several(0, 20, () => random.int(-999, 999)),
  engines: { old: oldSort, new: newSort },
};
`;
}
