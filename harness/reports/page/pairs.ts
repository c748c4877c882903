/** The list of the pairs of mechanics that a run did not reach, and the heat map. Choosing a pair in either names it. */
import { commandLine } from "../../core/site.js";
import { count, numberText } from "../../core/words.js";
import type { PageData, PairsData } from "../page-data.js";
import { commandView } from "./copy.js";
import { all, element } from "./dom.js";

/** Beyond these, the browser would be slow and the reader no wiser. */
const MOST = { mechanics: 200, pairs: 5000 };
const MOVES: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function pairsView(data: PairsData, { site }: PageData): HTMLElement[] {
  const { mechanics, met, unreached, flags } = data;
  const readout = element("div", { class: "readout", role: "status" });
  const map =
    mechanics.length <= MOST.mechanics ? heatMap(data) : element("p", {}, "There are too many mechanics for a map.");
  const cellAt = (y: number, x: number): HTMLElement | undefined => all(`td[data-pair="${y},${x}"]`, map)[0];
  let chosen = unreached[0]?.pairs[0] ?? [1, 0];
  const choose = ([y, x]: number[]): void => {
    const names = [mechanics[x], mechanics[y]];
    const aim = commandLine(site, "run", "--focus", names.join(), ...flags);
    cellAt(chosen[0], chosen[1])?.classList.remove("chosen");
    cellAt(y, x)?.classList.add("chosen");
    chosen = [y, x];
    readout.replaceChildren(
      element("p", {}, pairText(data, y, x)),
      typeof met[y][x] === "string" ? "" : commandView("Aim at it", aim),
    );
  };
  const body = element(
    "div",
    {},
    unreached.map((list, i) => listView(mechanics, list, i === 0)),
    readout,
    map,
  );
  body.onclick = ({ target }): void => {
    const { pair } = (target as HTMLElement).dataset;
    if (pair) choose(pair.split(",").map(Number));
  };
  map.onkeydown = (event): void => {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const [y, x] = [chosen[0] + move[0], chosen[1] + move[1]];
    if (met[y]?.[x] !== undefined) choose([y, x]);
    cellAt(chosen[0], chosen[1])?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  choose(chosen);
  return [body];
}

function pairText({ mechanics, met }: PairsData, y: number, x: number): string {
  const n = met[y][x];
  const what = typeof n === "string" ? `impossible (${n})` : n === 0 ? "not reached" : count(n, "command");
  return `${mechanics[x]} + ${mechanics[y]}: ${what}`;
}

function listView(
  mechanics: string[],
  { heading, pairs }: PairsData["unreached"][number],
  isOpen: boolean,
): HTMLElement {
  const items = pairs
    .slice(0, MOST.pairs)
    .map(([y, x]) =>
      element("button", { type: "button", "data-pair": `${y},${x}` }, `${mechanics[x]} + ${mechanics[y]}`),
    );
  return element(
    "details",
    { open: isOpen ? "" : undefined },
    element("summary", {}, `${heading}: ${count(pairs.length, "pair")}`),
    element(
      "div",
      { class: "unreached" },
      items,
      pairs.length > MOST.pairs && `and ${numberText(pairs.length - MOST.pairs)} more`,
    ),
  );
}

function heatMap(data: PairsData): HTMLElement {
  const { mechanics, met } = data;
  const most = met.flat().reduce<number>((max, n) => (typeof n === "number" ? Math.max(max, n) : max), 1);
  const look = (n: number | string): Record<string, string> => {
    if (typeof n === "string" || n === 0) return { class: n === 0 ? "unseen" : "impossible" };
    return { style: `--share:${(0.2 + (0.8 * Math.log1p(n)) / Math.log1p(most)).toFixed(2)}` };
  };
  const rows = met.map((row, y) => {
    const cells = row.map((n, x) =>
      element("td", { ...look(n), "data-pair": `${y},${x}`, title: pairText(data, y, x) }),
    );
    return y > 0 && element("tr", {}, element("th", { scope: "row" }, mechanics[y]), cells);
  });
  const names = mechanics.slice(0, -1).map((name) => element("th", { scope: "col" }, element("span", {}, name)));
  // The legend shows the colours themselves, since "darker" is true only on a light page.
  const samples = [0, ...new Set([1, Math.round(Math.sqrt(most)), most]), ""].map((n) => {
    const label = typeof n === "string" ? "impossible" : n === 0 ? "not reached" : count(n, "command");
    return element("span", {}, element("i", look(n)), label);
  });
  return element(
    "div",
    {},
    element(
      "p",
      { class: "legend" },
      samples,
      element("span", {}, "Choose a cell, or use the arrow keys, to name its pair."),
    ),
    element(
      "div",
      { class: "scroll map", tabindex: "0", role: "group", "aria-label": "Heat map" },
      element(
        "table",
        { class: "heat" },
        element("tbody", {}, rows),
        element("tfoot", {}, element("tr", {}, element("th", {}), names)),
      ),
    ),
  );
}
