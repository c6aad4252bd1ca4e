// Describes elements, and brings the document into line with a description. Strings only ever become text nodes, and
// elements that stay the same are left alone, so focus and half-typed text survive a redraw.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => void)>} Props */
/** @typedef {{tag: string, props: Props, children: (Tag | string)[]}} Tag */
/** @typedef {Tag | string | false | null | undefined} Child */

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag name and its classes, like `p.note`.
 * @param {Props} props Attributes and `on...` handlers. A new `key` makes a new element.
 * @param {...(Child | Child[])} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...names] = selector.split(".");
  const classes = [...names, props.class].filter(Boolean).join(" ");
  // An absent child keeps its place, so that its siblings keep their elements when it comes and goes.
  return { tag, props: { ...props, class: classes || null }, children: children.flat().map((child) => child || "") };
}

/** The names whose conditions hold, as a `class` attribute. @param {Record<string, unknown>} conditions */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/** @param {Element} parent @param {(Tag | string)[]} children */
export function draw(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, child) ? old : create(parent, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (typeof child !== "string") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {Tag | string} child */
function fits(node, child) {
  const was = drawn.get(node);
  return typeof child === "string" ? !was : was?.tag === child.tag && was.props.key === child.props.key;
}

/** @param {Element} parent @param {Tag | string} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  return document.createElementNS(child.tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI, child.tag);
}

/** @param {Element} element @param {Tag} tag */
function update(element, tag) {
  for (const name of Object.keys({ ...drawn.get(element)?.props, ...tag.props })) {
    const value = tag.props[name];
    if (name === "key") continue;
    if (name.startsWith("on")) Reflect.set(element, name, value || null);
    // As attributes, these two would only be defaults, which the user overrides.
    else if (name === "checked") Reflect.set(element, name, Boolean(value));
    else if (name === "value") Reflect.set(element, name, value);
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  drawn.set(element, tag);
  draw(element, tag.children);
}
