// Small controls that several views use. Each calls `set` with its new value.
import { html } from "../dom.js";

const paint = new OffscreenCanvas(1, 1).getContext("2d");
let lists = 0;

// A value counts as taken once it is given, so that news may replace the field again.
export const committing =
  (set) =>
  ({ target }) => {
    target.defaultValue = target.value;
    set(target.value);
  };

export function textBox(label, value, set, { placeholder, suggestions = [] } = {}) {
  lists += 1;
  const list = suggestions.length > 0 && `suggestions-${lists}`;
  return [
    html("input", {
      type: "text",
      "aria-label": label,
      title: value,
      value,
      placeholder,
      list,
      spellcheck: "false",
      onchange: committing(set),
    }),
    list &&
      html(
        "datalist",
        { id: list },
        suggestions.map((each) => html("option", { value: each })),
      ),
  ];
}

// `options` are [value, label].
export const dropDown = (label, options, chosen, set) =>
  html(
    "select",
    { "aria-label": label, onchange: ({ target }) => set(target.value) },
    options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );

export const tick = (label, checked, set) =>
  html("input", {
    type: "checkbox",
    "aria-label": label,
    checked,
    onchange: ({ target }) => set(target.checked),
  });

// The nearest that a browser's picker can show, or null for a colour that is worked out.
function asHex(colour) {
  const [first] = `${colour}`.split(" ");
  if (!CSS.supports("color", first)) return null;
  paint.fillStyle = first;
  return paint.fillStyle.startsWith("#") ? paint.fillStyle : null;
}

export function swatch(label, colour, set) {
  const hex = asHex(colour);
  return html("input", {
    type: "color",
    class: !hex && "unknown",
    "aria-label": `Pick ${label}`,
    value: hex ?? "#888888",
    onchange: committing(set),
  });
}
