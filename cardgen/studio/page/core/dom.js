// Renders a description of the page. It changes only what differs, so that focus, scrolling and
// typing survive.
// Text only ever becomes text nodes and attributes: nothing that a user wrote is parsed as markup.

/** @typedef {{tag: string, props: Record<string, any>, children: Part[]}} Tag */
/** @typedef {Tag | string} Part */
/** @typedef {Part | number | false | null | undefined | any[]} Content */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Tag>} */
const rendered = new WeakMap();

/**
 * @typedef {object} Typing Input that is not saved yet.
 * @property {number} seen The version of the files that was in view when it began.
 * @property {"typed" | "sent" | "refused"} stage
 * @property {(text: string, seen: number) => unknown} [save] Saves it to what the field showed when
 *   the typing began, though the field may show something else by now.
 */

/** The fields with unsaved input, which a redraw leaves alone.
 * @type {WeakMap<EventTarget, Typing>} */
export const typing = new WeakMap();

/**
 * Describes an element.
 * @param {string} selector A tag with any classes, as in "button.primary".
 * @param {Record<string, any> | null} [props] Attributes, `key`, `style`, and handlers like `onclick`.
 * @param {...Content} content
 * @returns {Tag}
 */
export function h(selector, props, ...content) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props?.class].filter(Boolean).join(" ");
  const children = /** @type {any[]} */ (content)
    .flat(Infinity)
    .filter((part) => part || part === 0)
    .map((part) => (typeof part === "object" ? part : String(part)));
  return { tag, props: { ...props, class: names || undefined }, children };
}

/** @param {Element} parent @param {...Content} content */
export function render(parent, ...content) {
  const focused = document.activeElement;
  patchChildren(parent, h("", null, content).children);
  // Moving a node takes the focus from it.
  const isLost = focused !== document.body && document.activeElement === document.body;
  if (isLost && focused instanceof HTMLElement) focused.focus();
}

/** Returns the key under which a node may be reused. @param {Part | undefined} part */
function reuseKey(part) {
  if (typeof part !== "object") return "#text";
  return `${part.tag} ${part.props.key ?? part.props.id ?? part.props.class?.split(" ")[0] ?? ""}`;
}

/** @param {Element} parent @param {Part[]} parts */
function patchChildren(parent, parts) {
  const nodes = nodesInPlace(parent, parts) ?? matchNodes(parent, parts);
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    patch(node, parts[index]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** Returns the children if they match the parts one for one, as nearly all do.
 * @param {Element} parent @param {Part[]} parts */
function nodesInPlace(parent, parts) {
  const nodes = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (reuseKey(rendered.get(node)) !== reuseKey(parts[nodes.length])) return null;
    nodes.push(node);
  }
  return nodes.length === parts.length ? nodes : null;
}

/** Finds or makes a node for each part, and removes the children that are left over.
 * @param {Element} parent @param {Part[]} parts */
function matchNodes(parent, parts) {
  const reusable = Map.groupBy([...parent.childNodes], (node) => reuseKey(rendered.get(node)));
  const nodes = parts.map(
    (part) => reusable.get(reuseKey(part))?.shift() ?? createNode(parent, part),
  );
  for (const node of [...reusable.values()].flat()) node.remove();
  return nodes;
}

/** @param {Element} parent @param {Part} part @returns {ChildNode} */
function createNode(parent, part) {
  if (typeof part === "string") return document.createTextNode(part);
  const isSvg = part.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, part.tag) : document.createElement(part.tag);
}

/** @param {any} node @param {Part} part */
function patch(node, part) {
  if (typeof part === "string") {
    if (node.data !== part) node.data = part;
    return;
  }
  const before = rendered.get(node)?.props ?? {};
  const { value, checked, ...props } = part.props;
  rendered.set(node, { ...part, children: [] });
  for (const name of Object.keys({ ...before, ...props })) {
    if (!["key", "value", "checked"].includes(name) && before[name] !== props[name]) {
      setProperty(node, name, props[name], before[name]);
    }
  }
  // A custom element looks after its own children.
  if (!part.tag.includes("-")) patchChildren(node, part.children);
  if (value !== undefined && !isTyping(node)) showValue(node, String(value));
  if (checked !== undefined) node.checked = checked;
}

/** @param {HTMLInputElement} node @param {string} value */
function showValue(node, value) {
  // An option with no value of its own gives its text, which may change.
  if ((node.tagName === "OPTION" ? node.getAttribute("value") : node.value) === value) return;
  const { selectionStart: start, selectionEnd: end } = node;
  const isWithin = node === document.activeElement && end !== null && end < node.value.length;
  const staysSelected = node === document.activeElement && isSelectedCell(node);
  node.value = value;
  // Setting the value puts the caret at the end.
  if (staysSelected) node.select();
  else if (isWithin) node.setSelectionRange(start, end);
}

/** Tells whether a field is selected as a whole, as a spreadsheet's cell is.
 * @param {HTMLInputElement | HTMLTextAreaElement} field */
export function isSelectedCell({ dataset, selectionStart, selectionEnd, value }) {
  return Boolean(dataset.selectsAll) && selectionStart === 0 && selectionEnd === value.length;
}

/** @param {any} node @param {string} name @param {any} value @param {any} before */
function setProperty(node, name, value, before) {
  if (name.startsWith("on") || name === "defaultValue") {
    node[name] = value ?? null;
  } else if (name === "style") {
    for (const key of Object.keys({ ...before, ...value })) {
      node.style.setProperty(key, value?.[key] ?? "");
    }
  } else if (value === undefined || value === null || (value === false && !name.includes("-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true && !name.includes("-") ? "" : value);
  }
}

/** @param {EventTarget | null} field */
export function isTyping(field) {
  return field !== null && typing.has(field);
}
