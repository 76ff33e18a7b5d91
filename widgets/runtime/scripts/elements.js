// Finding, making and patching a drawing's elements.

export const CONTROLS = "a, button, input, select, textarea, summary";

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

export const parsed = (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content;

// Leaves out pictures of the past, and other widgets that sit inside this one.
export const findAll = (body, selector) =>
  [...body.querySelectorAll(selector)].filter((node) => node.closest(".od-body, [data-still]") === body);

export function make(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  node.append(...children);
  return node;
}

// Changes `old` to match `next` in place, so that focus, typing and open folds survive a redraw.
export function morph(old, next) {
  const wanted = [...next.childNodes];
  const keys = wanted.map(keyOf);
  let at = old.firstChild;
  wanted.forEach((node, index) => {
    while (at && !keys.includes(keyOf(at), index)) {
      const gone = at;
      at = at.nextSibling;
      gone.remove();
    }
    if (!at || keyOf(at) !== keys[index]) return old.insertBefore(node, at);
    if (!at.isEqualNode(node)) update(at, node);
    at = at.nextSibling;
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function update(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = next.nodeValue);
  if (old.dataset.embed) return;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, next);
}
