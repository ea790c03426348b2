// Everything on the page is made here, from nodes and never from markup, so a cell stays text.
export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  setChildren(node, children);
  return node;
}

export function setChildren(node, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(3)) if (child || child === 0) fragment.append(child);
  node.replaceChildren(fragment);
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// `options` are [value, label]. The choice is kept if it is still there.
export function setOptions(select, options, preferred = select.selectedOptions[0]?.value) {
  const listed = JSON.stringify(options);
  if (select.listed !== listed) {
    setChildren(select, options.map(([value, label]) => html("option", { value }, label)));
  }
  select.listed = listed;
  select.value = options.some(([value]) => value === preferred) ? preferred : options[0]?.[0];
}

export function press(group, isPressed) {
  for (const button of group.children) button.setAttribute("aria-pressed", isPressed(button.value));
}

export function setBadge(badge, count) {
  badge.hidden = !count;
  badge.textContent = count.toLocaleString("en");
}

export const plural = (count, noun, many = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : many}`;

export const worst = (problems) => (problems.some((p) => p.level === "error") ? "error" : "warning");

export const problemNote = (problem, action) =>
  html("div", { class: `problem ${problem.level}` },
    html("div", {},
      html("span", { class: "place" }, [problem.level === "error" ? "Error" : "Warning", problem.place].filter(Boolean).join(" · ")),
      html("p", {}, problem.message)),
    action);
