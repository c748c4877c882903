/**
 * Adds calls to the tracer to a JavaScript file: one at the start of each branch, and one around each side of a
 * comparison. It only inserts text, and no line break, so operators keep their meaning and lines their numbers.
 */
import { type AnyNode, type Function as FunctionNode, parse } from "acorn";

/** Where a file's branches and functions lie, as offsets in its own text. */
export interface Outline {
  /** An inner one comes after those around it. `owner` is the place of its function. Code outside any function has none. */
  branches: { start: number; end: number; owner: number }[];
  /** `entry` is the place of its first branch. */
  functions: { name: string; start: number; end: number; entry: number }[];
  comparisons: number;
}

export interface Instrumenting {
  /** The file's number, by which it asks the tracer for its counters. */
  id: number;
  withComparisons: boolean;
  /** Functions under a property with one of these names are left as they are, unless they lie under `engines`. */
  skipped: readonly string[];
}

const EQUALITIES = ["===", "!==", "==", "!="];
const ORDERS = ["<", "<=", ">", ">="];
/** Methods that look for their first argument in their receiver, or the other way round. */
const SEARCHES = new Set(
  "startsWith endsWith includes indexOf lastIndexOf split has get test exec match replace replaceAll".split(" "),
);
const MAY_LEAVE = /^(If|For|ForIn|ForOf|While|DoWhile|Switch|Try|Labeled)Statement$/;
const TRACER = " __diffrigFile()";

/** Returns nothing for text that is no JavaScript, which Node may still know how to run. */
export function instrument(source: string, options: Instrumenting): { code: string; outline: Outline } | undefined {
  for (const sourceType of ["module", "commonjs"] as const) {
    try {
      return new Instrumenter(source, options).run(parse(source, { ecmaVersion: "latest", sourceType }));
    } catch (error) {
      // A RangeError is of a tree too deep to walk.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    }
  }
  return undefined;
}

class Instrumenter {
  readonly #outline: Outline = { branches: [], functions: [], comparisons: 0 };
  /** Texts at one offset stand in the order in which they were added. */
  readonly #insertions: [at: number, text: string][] = [];
  #owner = -1;
  #isInEngines = false;

  constructor(
    private readonly source: string,
    private readonly options: Instrumenting,
  ) {}

  run(program: AnyNode): { code: string; outline: Outline } {
    this.#visit(program);
    let [code, done] = ["", 0];
    for (const [at, text] of this.#insertions.sort(([x], [y]) => x - y)) {
      code += this.source.slice(done, at) + text;
      done = at;
    }
    const { branches, comparisons } = this.#outline;
    // Both are hoisted, so they work in a function that an import cycle calls before the file has run.
    const counters = `globalThis.__diffrigTracer.file(${this.options.id}, ${branches.length}, ${comparisons})`;
    const tail = `\n;var __diffrigOwn; function __diffrigFile() { return __diffrigOwn ??= ${counters}; }\n`;
    return { code: code + this.source.slice(done) + tail, outline: this.#outline };
  }

  #visit(node: AnyNode | null | undefined, name?: string): void {
    if (!node) return;
    if (/Function(Declaration|Expression)$/.test(node.type)) this.#function(node as FunctionNode, name);
    else if (this.#owner < 0 || !(this.#branching(node) || (this.options.withComparisons && this.#comparing(node))))
      this.#children(node);
  }

  #children(node: AnyNode): void {
    const name = nameGivenBy(node);
    const isProperty = node.type === "Property" && name !== undefined;
    if (isProperty && !this.#isInEngines && this.options.skipped.includes(name)) return;
    const before = this.#isInEngines;
    this.#isInEngines ||= isProperty && name === "engines";
    const children = Object.values(node).flatMap((value) => (isNode(value) || Array.isArray(value) ? value : []));
    for (const child of children.filter(isNode).sort((x, y) => x.start - y.start)) this.#visit(child, name);
    this.#isInEngines = before;
  }

  #function({ id, params, body, start, end }: FunctionNode, given?: string): void {
    const { functions, branches } = this.#outline;
    const outer = this.#owner;
    // A default value cannot see the function's own variables, but is counted with it.
    this.#owner = functions.push({ name: id?.name ?? given ?? "", start, end, entry: branches.length }) - 1;
    const hit = this.#hit({ start, end });
    for (const param of params) this.#visit(param);
    if (body.type === "BlockStatement") {
      const directive = body.body.findLast((statement) => "directive" in statement);
      this.#insertions.push([directive?.end ?? body.start + 1, `;${hit};`]);
      this.#visit(body);
    } else this.#around(body, `(${hit},`, ")");
    this.#owner = outer;
  }

  #branching(node: AnyNode): boolean {
    const statement = (body: AnyNode): void => this.#around(body, `{${this.#hit(body)};`, "}");
    const expression = (value: AnyNode): void => this.#around(value, `(${this.#hit(value)},`, ")");
    switch (node.type) {
      case "IfStatement":
        this.#visit(node.test);
        statement(node.consequent);
        if (node.alternate) statement(node.alternate);
        else this.#insertions.push([node.end, `else{${this.#hit({ start: node.start, end: node.start })}}`]);
        return true;
      case "ConditionalExpression":
        this.#visit(node.test);
        for (const side of [node.consequent, node.alternate]) expression(side);
        return true;
      case "LogicalExpression":
        this.#visit(node.left);
        expression(node.right);
        return true;
      case "ForStatement":
      case "ForInStatement":
      case "ForOfStatement":
      case "WhileStatement":
      case "DoWhileStatement":
        for (const part of Object.values(node)) if (isNode(part) && part !== node.body) this.#visit(part);
        statement(node.body);
        return true;
      case "BlockStatement":
        this.#statements(node.body, node.end);
        return true;
      case "CatchClause":
        this.#insertions.push([node.body.start + 1, `${this.#hit(node)};`]);
        return false;
      case "SwitchStatement":
        this.#switch(node);
        return true;
      default:
        return false;
    }
  }

  #switch({ discriminant, cases }: Extract<AnyNode, { type: "SwitchStatement" }>): void {
    const { withComparisons } = this.options;
    const site = this.#outline.comparisons++;
    if (withComparisons) this.#side(discriminant, "left", site);
    else this.#visit(discriminant);
    for (const { test, consequent, start, end } of cases) {
      if (test && withComparisons) this.#side(test, "label", site);
      else this.#visit(test);
      this.#insertions.push([consequent[0]?.start ?? end, `${this.#hit({ start, end })};`]);
      this.#statements(consequent, end);
    }
  }

  /** What follows a statement that may leave the block is a branch too. */
  #statements(all: readonly AnyNode[], end: number): void {
    for (const [i, statement] of all.entries()) {
      const { start } = statement;
      if (i > 0 && MAY_LEAVE.test(all[i - 1].type)) this.#insertions.push([start, `;${this.#hit({ start, end })};`]);
      this.#visit(statement);
    }
  }

  #comparing(node: AnyNode): boolean {
    if (node.type === "BinaryExpression" && [...EQUALITIES, ...ORDERS].includes(node.operator)) {
      if ([node.left, node.right].some(tellsNothing)) return false;
      const site = this.#outline.comparisons++;
      this.#side(node.left, "left", site);
      const field = [node.left, node.right].map(fieldReadBy).find(Boolean);
      this.#side(node.right, "right", site, field);
      return true;
    }
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return false;
    const [{ object, property, computed }, [sought, ...others]] = [node.callee, node.arguments];
    if (computed || property.type !== "Identifier" || !SEARCHES.has(property.name)) return false;
    if (object.type === "Super" || mayEndChain(object) || !sought || sought.type === "SpreadElement") return false;
    const site = this.#outline.comparisons++;
    this.#side(object, "left", site);
    this.#side(sought, property.name === "startsWith" ? "prefix" : "sought", site);
    for (const other of others) this.#visit(other);
    return true;
  }

  #side(value: AnyNode, method: string, site: number, field?: string): void {
    this.#around(value, `${TRACER}.${method}(${site},(`, field ? `),"${field}")` : "))");
  }

  #around(node: AnyNode, before: string, after: string): void {
    this.#insertions.push([node.start, before]);
    this.#visit(node);
    this.#insertions.push([node.end, after]);
  }

  #hit({ start, end }: Pick<AnyNode, "start" | "end">): string {
    return `${TRACER}.hit(${this.#outline.branches.push({ start, end, owner: this.#owner }) - 1})`;
  }
}

function isNode(value: unknown): value is AnyNode {
  return typeof (value as AnyNode | null)?.type === "string";
}

/** A call around the `a?.b` of `a?.b.c` would end the chain there. */
function mayEndChain(node: AnyNode): boolean {
  if (node.type !== "MemberExpression" && node.type !== "CallExpression") return false;
  return node.optional || mayEndChain(node.type === "CallExpression" ? node.callee : node.object);
}

function fieldReadBy(node: AnyNode): string | undefined {
  const isNamed = node.type === "MemberExpression" && !node.computed;
  return isNamed && node.property.type === "Identifier" ? node.property.name : undefined;
}

/** No edit of a case is learnt from a test of a type, or of whether a value is there. */
function tellsNothing(side: AnyNode): boolean {
  if (side.type === "Literal") return side.value === null || typeof side.value === "boolean";
  if (side.type === "UnaryExpression") return side.operator === "typeof" || side.operator === "void";
  return side.type === "Identifier" && side.name === "undefined";
}

/** The name that a function gets from standing in this node. */
function nameGivenBy(node: AnyNode): string | undefined {
  const target = "key" in node ? node.key : "init" in node && "id" in node ? node.id : "left" in node && node.left;
  const last = target && target.type === "MemberExpression" ? target.property : target;
  if (last && last.type === "Literal") return String(last.value);
  return last && "name" in last ? `${last.type === "PrivateIdentifier" ? "#" : ""}${last.name}` : undefined;
}
