export type Child = Node | string | undefined | false | Child[];

/** Makes an element. Text goes in as text, never as HTML. */
export function element(
  tag: string,
  attributes: Record<string, string | undefined>,
  ...children: Child[]
): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(name, value);
  const add = (child: Child): void => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) made.append(child);
  };
  add(children);
  return made;
}

export function all<T extends HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return [...within.querySelectorAll<T>(selector)];
}
