/** A rule's Markdown as elements. Nothing in it is read as HTML, and nothing is loaded. */
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type Child, element } from "./dom.js";

const TAGS = { paragraph: "p", heading: "h4", blockquote: "blockquote", strong: "strong", em: "em", del: "del" };

export function ruleView(markdown: string): Node[] {
  return [...element("div", {}, viewsOf(Lexer.lex(markdown))).childNodes];
}

function viewsOf(tokens: Token[] = []): Child {
  return (tokens as MarkedToken[]).map(viewOf);
}

function viewOf(token: MarkedToken): Child {
  switch (token.type) {
    case "paragraph":
    case "heading":
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return element(TAGS[token.type], {}, viewsOf(token.tokens));
    case "list": {
      const items = token.items.map((item) => element("li", {}, viewsOf(item.tokens)));
      return element(token.ordered ? "ol" : "ul", { start: token.ordered ? `${token.start}` : undefined }, items);
    }
    case "table":
      return tableView(token);
    case "code":
      return element("pre", { class: "scroll", tabindex: "0" }, token.text);
    case "codespan":
      return element("code", {}, token.text);
    case "link":
      // A relative link leads into the spec, which does not lie beside the report.
      return /^https?:\/\//i.test(token.href)
        ? element("a", { href: token.href, rel: "noreferrer" }, viewsOf(token.tokens))
        : viewsOf(token.tokens);
    case "text":
      return token.tokens ? viewsOf(token.tokens) : token.text.replace(/&#?\w+;/g, decoded);
    case "escape":
      return token.text;
    case "br":
    case "hr":
      return element(token.type, {});
    case "def":
      return undefined;
    default:
      return token.raw;
  }
}

function decoded(entity: string): string {
  return new DOMParser().parseFromString(`<i>${entity}</i>`, "text/html").body.textContent ?? entity;
}

function tableView({ header, rows }: Tokens.Table): HTMLElement {
  const row = (tag: string, cells: Tokens.TableCell[]): HTMLElement =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, viewsOf(cell.tokens))),
    );
  const table = element(
    "table",
    {},
    row("th", header),
    rows.map((cells) => row("td", cells)),
  );
  return element("div", { class: "scroll", tabindex: "0" }, table);
}
