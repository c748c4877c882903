// Three Markdown parsers, each a pure function. commonmark is the spec's reference implementation.
import { HtmlRenderer, Parser } from "commonmark";
import { defineGame } from "diffrig";
import MarkdownIt from "markdown-it";
import { marked } from "marked";

const PIECES = ["a", " ", "\n", "\t", "*", "_", "`", "\\", "# ", "- ", "1. ", "> ", "[", "]", "(b)", "!", "&amp;"];
const markdownIt = new MarkdownIt("commonmark");

/** The spec leaves open how a void tag ends, and the newlines after `<br>` and around a block's tags. */
const plain = (html: string): string =>
  html
    .replaceAll("<br />\n", "<br>")
    .replaceAll(" />", ">")
    .replace(/\n*(<\/?(?:blockquote|[uo]l|li|p|pre|h\d|hr)\b[^>]*>)\n*/g, "$1");

export default defineGame({
  name: "markdown",
  generate: (_seed, { random }) => ({ setup: random.several(1, 12, () => random.pick(PIECES)).join("") }),
  engines: {
    commonmark: (text) => plain(new HtmlRenderer().render(new Parser().parse(text))),
    "markdown-it": (text) => plain(markdownIt.render(text)),
    marked: (text) => plain(marked.parse(text, { gfm: false, async: false })),
  },
});
