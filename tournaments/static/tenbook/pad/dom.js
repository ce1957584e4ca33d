// Screens are plain trees, laid over the page in place: a reply that arrives mid-tap must not swap the key under a finger.

export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children };
}

export function paint(parent, trees) {
  const wanted = trees.flat(Infinity).filter((tree) => tree || tree === 0);
  wanted.forEach((tree, index) => {
    let node = parent.childNodes[index];
    const name = tree.tag ? tree.tag.toUpperCase() : "#text";
    if (node?.nodeName !== name) {
      const made = tree.tag ? document.createElement(tree.tag) : document.createTextNode("");
      if (node) node.replaceWith(made);
      else parent.append(made);
      node = made;
    }
    if (tree.tag) update(node, tree);
    else if (node.data !== String(tree)) node.data = tree;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(node, { props, children }) {
  for (const name of Object.keys({ ...node.painted, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) node[name] = value;
    else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  node.painted = props;
  paint(node, children);
}
