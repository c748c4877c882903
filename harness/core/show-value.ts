/** An iterator may never end. */
const MOST_ITERATED = 10_000;
const NAME = /^[A-Za-z_$][\w$]*$/;

/**
 * Returns any value as stable text, with one line for each value inside it, such as `result.items[0]: 5`. The order of an
 * object's keys, of a Map and of a Set does not show, and neither does the name of a class.
 */
export function showValue(path: string, value: unknown, around: [path: string, value: object][] = []): string {
  if (typeof value !== "object" || value === null) return `${path}: ${primitiveText(value)}`;
  const outer = around.find(([, ancestor]) => ancestor === value);
  if (outer) return `${path}: a cycle back to ${outer[0]}`;
  around.push([path, value]);
  const text = objectText(path, value, (inner, item) => showValue(inner, item, around));
  around.pop();
  return text;
}

function primitiveText(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  return Object.is(value, -0) ? "-0" : String(value);
}

function objectText(path: string, value: object, show: (path: string, value: unknown) => string): string {
  const items = (list: readonly unknown[]): string => {
    let text = list.length === 0 ? `${path}: []` : "";
    for (let i = 0; i < list.length; i++)
      text += `${i > 0 ? "\n" : ""}${i in list ? show(`${path}[${i}]`, list[i]) : `${path}[${i}]: a hole`}`;
    return text;
  };
  if (Array.isArray(value)) return items(value);

  const inline = (key: unknown): string => show("", key).replace(/^: /, "").replaceAll("\n", ", ");
  const headed = (heading: string, lines: string[]): string => [`${path}: ${heading}`, ...lines].join("\n");
  if (value instanceof Map)
    return headed("a Map", [...value].map(([key, item]) => show(`${path}.get(${inline(key)})`, item)).sort());
  if (value instanceof Set) return headed("a Set", [...value].map((item) => `${path} has: ${inline(item)}`).sort());
  if (value instanceof Date) return `${path}: the date ${value.toJSON()}`;
  if (value instanceof ArrayBuffer) return headed("an ArrayBuffer", [items([...new Uint8Array(value)])]);
  if (Symbol.iterator in value) {
    const list: unknown[] = [];
    for (const item of value as Iterable<unknown>)
      if (list.push(item) >= MOST_ITERATED && !ArrayBuffer.isView(value)) break;
    return headed(ArrayBuffer.isView(value) ? `a ${value.constructor.name}` : "an iterable", [items(list)]);
  }
  const fields = Object.entries(value)
    .sort(([x], [y]) => (x < y ? -1 : 1))
    .map(([key, item]) => show(NAME.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`, item));
  if (value instanceof Error) return headed(value.name, [show(`${path}.message`, value.message), ...fields]);
  if (fields.length > 0) return fields.join("\n");
  // A RegExp, a URL or a boxed number has no fields, but a text of its own.
  const own = typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  return `${path}: ${own ? `an object that reads ${JSON.stringify(String(value))}` : "{}"}`;
}
