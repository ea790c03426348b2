// Every key of the selected layers, or with none selected of the whole card. The schema says which
// keys there are; this only puts the usual ones first, and gives a few a friendlier control.
import { html, plural, reconcile } from "../dom.js";
import { cellExpression } from "./adding.js";
import { condition } from "./condition.js";
import { committing, dropDown, textBox } from "./controls.js";
import { change, component, drawing, selectedLayers } from "./drawing.js";
import { control, labelOf } from "./fields.js";
import { glyph, glyphButton } from "./glyphs.js";
import { pickIcon } from "./icons.js";

const CONTENT = ["text", "image", "icon", "qr", "layers"];
const LAYER_SECTIONS = {
  Content: [
    "text",
    "image",
    "icon",
    "qr",
    "font",
    "font_size",
    "color",
    "bold",
    "italic",
    "uppercase",
    "align",
    "valign",
    "fit",
    "zoom",
  ],
  Place: ["box", "rotation", "when"],
  "Fill and border": [
    "shape",
    "fill",
    "border",
    "border_width",
    "radius",
    "padding",
    "opacity",
    "shadow",
  ],
};
const CARD_SECTIONS = { "The whole card": ["background", "font", "color", "size", "landscape"] };
const REST = "Everything else";
// The list of layers does what these do.
const NOT_SHOWN = ["layers", "above", "below", "format_version"];
const WIDE = ["text", "box", "points", "values", "icons", "styles", "keyword_style"];

const head = html("div", { class: "panel-head" });
const sections = html("div");
export const panel = html("aside", { id: "panel", "aria-label": "Settings" }, head, sections);

function withColumns(value, set) {
  const area = html(
    "textarea",
    { "aria-label": "Text", rows: 2, spellcheck: "false", onchange: committing(set) },
    value,
  );
  const columns = component().columns.filter((column) => column in component().expression_names);
  const insert = (column) => {
    area.setRangeText(
      cellExpression(column),
      area.selectionStart || area.value.length,
      area.selectionEnd || area.value.length,
    );
    set(area.value);
  };
  return html(
    "div",
    { class: "list" },
    area,
    dropDown(
      "Insert a column",
      [["", "Insert a column…"], ...columns.map((each) => [each, each])],
      "",
      insert,
    ),
  );
}

const oneOf = (key) => (value, set, schema) => {
  const choices = drawing.materials.choices[key];
  const chosen = value ?? schema.default;
  const options = [...new Set([chosen, ...choices])].map((each) => [
    each,
    each || "The card’s font",
  ]);
  return dropDown(labelOf(key), options, chosen, (text) => set(text || null));
};

const aligning = (key) => (value, set, schema) =>
  html(
    "span",
    { class: "segments", role: "group", "aria-label": labelOf(key) },
    drawing.materials.choices[key].map((each) =>
      html(
        "button",
        {
          title: each,
          "aria-label": each,
          "aria-pressed": `${each === `${value ?? schema.default}`.replace("start", "left")}`,
          onclick: () => set(each),
        },
        glyph(each),
      ),
    ),
  );

const FRIENDLIER = {
  text: withColumns,
  when: condition,
  font: oneOf("font"),
  shape: oneOf("shape"),
  align: aligning("align"),
  valign: aligning("valign"),
  icon: (value, set) => [
    textBox("Icon", value, set),
    html("button", { onclick: () => pickIcon(set) }, "Choose…"),
  ],
};

function field(key, schema, { keys, own }, layers) {
  const write = (changed) => change("set", { layers, keys: changed });
  const set = (value) => write({ [key]: value });
  const setEntry = layers.length
    ? undefined
    : (name, value) => write({ [`${key}.${name}`]: value });
  const canReset = own.includes(key) && !CONTENT.includes(key);
  const input =
    FRIENDLIER[key]?.(keys[key], set, schema) ??
    control(key, labelOf(key), schema, keys[key], set, setEntry);
  return html(
    "div",
    { class: WIDE.includes(key) ? "field wide" : "field", "data-key": key },
    html(
      "span",
      { title: schema.description, class: canReset && "own" },
      labelOf(key),
      canReset && glyphButton("reset", `Put ${labelOf(key)} back`, () => set(null)),
    ),
    html("div", { class: "row" }, input),
    key === "box" &&
      keys.box?.slice(2).some((length) => length <= 0) &&
      html(
        "small",
        { class: "note" },
        "A width or height of 0 or less ends that far from the opposite edge.",
      ),
  );
}

function heading(layers) {
  if (layers.length > 1) return html("h3", {}, plural(layers.length, "layer"));
  const { file, look } = drawing.layout;
  if (!layers.length) {
    return html(
      "div",
      {},
      html(
        "p",
        { class: "note" },
        file
          ? `Your changes are saved in ${file}.`
          : `This is the built-in look “${look}”. Change anything, and it becomes your own.`,
      ),
      html("button", { onclick: () => change("clear") }, "Start from a blank card"),
    );
  }
  const [{ path, kind, inherited }] = layers;
  const rename = committing((name) => change("rename", { layers: [path], name }));
  return html(
    "div",
    { class: "row" },
    glyph(kind),
    html("input", {
      type: "text",
      class: "title",
      "aria-label": "Layer name",
      value: path.at(-1),
      readonly: inherited,
      onchange: rename,
    }),
  );
}

export function drawPanel() {
  const layers = selectedLayers();
  const paths = layers.map(({ path }) => path);
  const subject = layers[0] ?? drawing.layout;
  const { schema, only_for: onlyFor } = drawing.materials;
  const { properties } = layers.length ? schema.LayerSpec : schema.LayoutSpec;
  const suits = (key) =>
    layers.every(({ kind }) =>
      CONTENT.includes(key) ? key === kind : (onlyFor[key]?.includes(kind) ?? true),
    );
  const keys = Object.keys(properties).filter((key) => !NOT_SHOWN.includes(key) && suits(key));
  // Text that names no colour has the card's.
  const isLettered =
    layers.length > 0 && layers.every(({ kind }) => kind === "text" || kind === "icon");
  const inherited = drawing.layout.keys.color ?? schema.LayoutSpec.properties.color.default;
  const schemaOf = (key) =>
    key === "color" && isLettered ? { ...properties.color, default: inherited } : properties[key];
  const usual = layers.length ? LAYER_SECTIONS : CARD_SECTIONS;
  const rest = keys.filter((key) => !Object.values(usual).flat().includes(key));
  const groups = Object.entries({ ...usual, [REST]: rest })
    .map(([title, listed]) => [title, listed.filter((key) => keys.includes(key))])
    .filter(([, listed]) => listed.length);
  reconcile(head, [{ key: `${paths}`, shows: drawing.layout.file, make: () => heading(layers) }]);
  reconcile(
    sections,
    groups.map(([title]) => ({
      key: title,
      make: () =>
        html("details", { open: title !== REST }, html("summary", {}, title), html("div")),
    })),
  );
  groups.forEach(([, listed], index) => {
    reconcile(
      sections.children[index].lastChild,
      listed.map((key) => ({
        key: JSON.stringify([paths, key, component().name, drawing.side]),
        shows: [subject.keys[key], subject.own.includes(key), drawing.materials.choices[key]],
        make: () => field(key, schemaOf(key), subject, paths),
      })),
    );
  });
}
