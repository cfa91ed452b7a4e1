// Finds, makes and copies elements.

export const byId = (id) => document.getElementById(id);

/** Makes an element. Its children are nodes or plain text, and never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const copyOfContent = (node) => [...(node?.cloneNode(true).childNodes ?? [])];
