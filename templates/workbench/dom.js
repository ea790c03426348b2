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
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  node.replaceChildren(fragment);
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const isTyping = (target) =>
  target.matches("input:not([type=range], [type=checkbox]), select, textarea");

const callName = (control) => control.name || control.ariaLabel || control.textContent;

const controlsIn = (node) => [...node.querySelectorAll("button, input, select, textarea, summary")];

// Makes the children those of `parts`, each {key, shows, make}. A child is made anew only when what
// it `shows` has changed, and never while it is being typed in, so focus and typing outlive news.
export function reconcile(parent, parts) {
  const before = new Map([...parent.children].map((node) => [node.partKey, node]));
  const focused = document.activeElement;
  const isUnfinished =
    focused.matches("input:not([type=checkbox]), textarea") &&
    focused.value !== focused.defaultValue;
  let heir = null;
  const nodes = parts.map(({ key, shows, make }) => {
    const [old, partShows] = [before.get(key), JSON.stringify(shows)];
    if (old && (old.partShows === partShows || (isUnfinished && old.contains(focused)))) return old;
    const node = Object.assign(make(), { partKey: key, partShows });
    if (old?.contains(focused)) {
      const twin = controlsIn(node).find((each) => callName(each) === callName(focused));
      heir = twin ?? node;
    }
    return node;
  });
  for (const node of before.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index]);
  });
  const next = heir ?? (focused.isConnected ? focused : null);
  if (next && next !== document.activeElement) next.focus({ preventScroll: true });
  if (heir?.matches("input")) heir.select();
}

// `options` are [value, label]. The choice is kept if it is still there.
export function setOptions(select, options, preferred = select.selectedOptions[0]?.value) {
  const listed = JSON.stringify(options);
  if (select.listed !== listed) {
    setChildren(
      select,
      options.map(([value, label]) => html("option", { value }, label)),
    );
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

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1).replace(/[-_]/g, " ");

export const worst = (problems) =>
  problems.some((p) => p.level === "error") ? "error" : "warning";

export const problemNote = (problem, action) =>
  html(
    "div",
    { class: `problem ${problem.level}` },
    html(
      "div",
      {},
      html(
        "span",
        { class: "place" },
        [problem.level === "error" ? "Error" : "Warning", problem.place]
          .filter(Boolean)
          .join(" · "),
      ),
      html("p", {}, problem.message),
    ),
    action,
  );

export const problemNotes = (problems) => problems.map((problem) => problemNote(problem));
