import { join } from "node:path";
import type { Rule } from "../harness/core/game.js";
import { filesIn } from "../harness/files/cases.js";
import { readText } from "../harness/files/json.js";
import { PACKAGE } from "../harness/files/package.js";

let rules: Rule[] | undefined;

/** The numbered rules, read from the spec itself. Each runs to the next rule or heading. */
export function specRules(): Rule[] {
  rules ??= filesIn(join(PACKAGE.root, "docs/spec"), ".md")
    .flatMap((file) => readText(file).split(/^(?=\*\*[A-Z]+-\d+\*\*|#)/m))
    .flatMap((part) => {
      const [, id, text] = /^\*\*([A-Z]+-\d+)\*\* (.*)/s.exec(part) ?? [];
      return id ? { id, text: text.replaceAll("**", "").trim() } : [];
    });
  return rules;
}

/** The oracle with the rules that it checks. The spec is read only once a breach cites them. */
export function citing<Oracle extends object>(ids: string, oracle: Oracle): Oracle & { readonly rules: Rule[] } {
  return {
    ...oracle,
    get rules(): Rule[] {
      return ids.split(" ").flatMap((wanted) => specRules().filter(({ id }) => id === wanted));
    },
  };
}

/** The events of OUT-5, so that `reach` shows a new one as missing before any module makes it. */
export function specEvents(): string[] {
  const examples =
    specRules()
      .find(({ id }) => id === "OUT-5")
      ?.text.match(/^\| `[^|]*/gm) ?? [];
  return [...new Set(examples.join("").match(/(?<=[|,] `)[A-Z]\w+/g))].sort();
}
