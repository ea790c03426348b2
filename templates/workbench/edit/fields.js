// A control for any key of a layout, made from its part of the schema.
// Each calls `set` with the new value, or with null to put the key back.
import { capitalised, html } from "../dom.js";
import { dropDown, swatch, textBox, tick } from "./controls.js";
import { drawing } from "./drawing.js";
import { glyphButton } from "./glyphs.js";

const COLOURS = ["color", "fill", "border", "outline", "background"];
const PARTS = {
  box: ["Left", "Top", "Width", "Height"],
  radius: ["Top left", "Top right", "Bottom right", "Bottom left"],
  padding: ["Sides", "Ends"],
  size: ["Width", "Height"],
  designed_for: ["Width", "Height"],
};
const LABELS = {
  color: "Colour",
  dpi: "DPI",
  font_size: "Size",
  min_font_size: "Shrink to",
  align: "Across",
  valign: "Down",
  when: "Shown",
  qr: "Link",
  image: "Picture",
  radius: "Corners",
  anchor: "Measured from",
  uppercase: "Capitals",
  extends: "Based on",
  centered: "Centred",
};

export const labelOf = (key) => LABELS[key] ?? capitalised(key);

function formsOf(schema) {
  if (schema.$ref) return formsOf(drawing.materials.schema[schema.$ref.split("/").at(-1)]);
  return schema.anyOf
    ? schema.anyOf.flatMap(formsOf).filter(({ type }) => type !== "null")
    : [schema];
}

const isSimple = ({ type }) => type !== "array" && type !== "object";
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function typed(text, forms) {
  if (!text.trim()) return null;
  const takesNumber = forms.some(({ type }) => type === "number" || type === "integer");
  return takesNumber && /^\s*-?\d*[.,]?\d+\s*$/.test(text) ? Number(text.replace(",", ".")) : text;
}

function simple(key, label, forms, value, fallback, set) {
  const listed = forms.find((form) => form.enum)?.enum;
  if (listed)
    return dropDown(
      label,
      listed.map((each) => [`${each}`, key === "units" ? each : capitalised(`${each}`)]),
      `${value ?? fallback}`,
      (text) => set(listed.find((each) => `${each}` === text)),
    );
  if (forms.every(({ type }) => type === "boolean"))
    return tick(label, Boolean(value ?? fallback), set);
  const isColour = COLOURS.includes(key) || /^#[\da-f]{3,8}$/i.test(value);
  const options = {
    placeholder: `${fallback ?? ""}` || (isColour && "None"),
    suggestions: drawing.materials.choices[key],
  };
  return [
    isColour && swatch(label, value ?? fallback, set),
    textBox(label, value ?? "", (text) => set(typed(text, forms)), options),
  ];
}

// The parts share one copy of the value, so that two quick changes both count.
function tuple(key, label, form, value, set) {
  const parts = form.prefixItems.map((_, index) => value?.[index] ?? 0);
  const names = PARTS[key] ?? ["Across", "Down"];
  return html(
    "div",
    { class: "parts" },
    form.prefixItems.map((schema, index) =>
      html(
        "label",
        {},
        html("small", {}, names[index]),
        control("", `${label}: ${names[index]}`, schema, parts[index], (part) => {
          parts[index] = part ?? 0;
          set([...parts]);
        }),
      ),
    ),
  );
}

function list(key, label, form, value, set) {
  const items = [...(value ?? [])];
  const give = () =>
    set(items.length === 1 && COLOURS.includes(key) ? items[0] : items.length ? [...items] : null);
  const replace = (index) => (item) => {
    items.splice(index, 1, ...(item === null ? [] : [item]));
    give();
  };
  const corners = [
    [0, 0],
    ["100%", 0],
    ["50%", "100%"],
  ];
  const more = () =>
    set(key === "points" && !items.length ? corners : [...items, items.at(-1) ?? "Word"]);
  return html(
    "div",
    { class: "list" },
    items.map((item, index) =>
      html(
        "div",
        { class: "row" },
        control(
          key === "points" ? "" : key,
          `${label} ${index + 1}`,
          form.items,
          item,
          replace(index),
        ),
        glyphButton("less", `Remove ${label} ${index + 1}`, () => replace(index)(null)),
      ),
    ),
    html("button", { class: "link", onclick: more }, "Add one"),
  );
}

// `setEntry` changes one entry alone, where the file can.
function table(label, form, value, set, setEntry) {
  const entries = { ...value };
  const change =
    setEntry ??
    ((name, inner) => {
      entries[name] = inner;
      set(Object.fromEntries(Object.entries(entries).filter(([, each]) => each !== null)));
    });
  const addEntry = (name) => {
    const isPlain = formsOf(form.additionalProperties).some(isSimple);
    if (name.trim()) change(name.trim(), isPlain ? "star" : {});
  };
  const schemas =
    form.properties ??
    Object.fromEntries(Object.keys(entries).map((name) => [name, form.additionalProperties]));
  return html(
    "div",
    { class: "list" },
    Object.entries(schemas).map(([name, schema]) => {
      const title = form.properties ? labelOf(name) : name;
      return html(
        "div",
        { class: "field", title: schema.description },
        html("span", {}, title),
        html(
          "div",
          { class: "row" },
          control(name, `${label}: ${title}`, schema, entries[name], (inner) =>
            change(name, inner),
          ),
        ),
      );
    }),
    !form.properties &&
      textBox(`New entry in ${label}`, "", addEntry, { placeholder: "Add one, by its name" }),
  );
}

// The same setting in its fuller form: one colour as a gradient, one radius as four.
function widened(form, value) {
  if (form.type === "object") return form.properties ? {} : { by: "name", otherwise: value ?? "" };
  if (form.prefixItems)
    return form.prefixItems.map((_, index) =>
      typeof value === "number" ? value : ([63, 88][index] ?? 0),
    );
  return [value || "white", "black"];
}

export function control(key, label, schema, value, set, setEntry) {
  const forms = formsOf(schema);
  const [plain, fuller] = [forms.filter(isSimple), forms.find((form) => !isSimple(form))];
  if (plain.length && !Array.isArray(value) && !isTable(value)) {
    const widen = () => set(widened(fuller, value ?? schema.default));
    const more = COLOURS.includes(key)
      ? ["add", `Make ${label} a gradient`]
      : ["more", `${label}, in detail`];
    return [
      simple(key, label, plain, value, schema.default, set),
      fuller && glyphButton(...more, widen),
    ];
  }
  if (fuller.type === "object") return table(label, fuller, value, set, setEntry);
  return fuller.prefixItems
    ? tuple(key, label, fuller, value ?? schema.default, set)
    : list(key, label, fuller, value, set);
}
