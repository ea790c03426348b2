// New layers: text, pictures, icons and shapes, and whatever is dropped on the card.
import { capitalised, html, setChildren } from "../dom.js";
import { cellOf, numberOf } from "../store.js";
import { card, change, component, drawing, loadMaterials, selectedLayers } from "./drawing.js";
import { chooseFiles, FONTS, isOneOf, PICTURES } from "./files.js";
import { glyph } from "./glyphs.js";
import { pickIcon } from "./icons.js";
import { inTurn, send, tell } from "./requests.js";

const LONG_TEXT = 30;
const FRAME_LIKE = 0.08;

export const cellExpression = (column) => `{{ ${component().expression_names[column]} }}`;

// In the middle of the card, with sides as shares of its shorter one.
function middleBox(wide, tall) {
  const { width, height } = drawing.layout;
  const size = [wide, tall].map((share) =>
    Math.max(2, Math.round(share * Math.min(width, height))),
  );
  return [(width - size[0]) / 2, (height - size[1]) / 2, ...size];
}

const add = (name, keys, position = 0) => change("add", { layers: [[name]], keys, position });

function addText(column) {
  const cell = cellOf(card(), column);
  const centred = { align: "center", valign: "middle" };
  let look = { box: middleBox(0.8, 0.13), font_size: 14, ...centred };
  if (!Number.isNaN(numberOf(cell)))
    look = { box: middleBox(0.18, 0.18), font_size: 18, bold: true, ...centred };
  if (cell.length > LONG_TEXT) look = { box: middleBox(0.8, 0.35), font_size: 10 };
  add(component().expression_names[column], { text: cellExpression(column), ...look });
}

// A frame goes over the pictures at the bottom, and under all else.
function addFrame(image) {
  const { tree } = drawing.layout;
  const first = tree.findIndex(({ kind }) => kind !== "image");
  return add("frame", { image, bleed: "auto" }, first < 0 ? 0 : tree.length - first);
}

const addPicture = (image, ratio = 1) =>
  add(
    image
      .split("/")
      .at(-1)
      .replace(/\.\w+$/, ""),
    { image, box: middleBox(0.4, Math.min(0.4 / ratio, 1)), fit: "contain" },
  );

async function ratioOf(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().catch(() => {});
  URL.revokeObjectURL(image.src);
  return image.naturalWidth / image.naturalHeight || 1;
}

async function useFont(font) {
  const layers = selectedLayers()
    .filter(({ kind }) => kind === "text")
    .map(({ path }) => path);
  if (await change("set", { layers, keys: { font } }))
    tell(
      `${font} is the font of ${layers.length ? "that text" : "every text that names no other"}.`,
    );
}

// `as` is "frame" or "picture". Left out, a picture of the card's proportions is a frame.
export async function takeFiles(files, as) {
  for (const file of files) {
    const added = await inTurn(() => send("upload", { name: file.name }, file));
    if (!added) return;
    await loadMaterials();
    if (isOneOf(file, FONTS)) await useFont(added.font);
    else {
      const ratio = await ratioOf(file);
      const isFrame = as
        ? as === "frame"
        : Math.abs(ratio / (drawing.layout.width / drawing.layout.height) - 1) < FRAME_LIKE;
      await (isFrame ? addFrame(added.path) : addPicture(added.path, ratio));
    }
  }
}

function pictureChoices() {
  const { art } = component().roles;
  const own = drawing.materials.choices.image.slice(0, 40);
  return [
    [
      "Each card’s own art",
      () =>
        add("art", {
          image: art ? cellExpression(art) : "{{ auto_art }}",
          box: middleBox(0.85, 0.65),
        }),
    ],
    [
      "A frame, from a file…",
      () => chooseFiles({ accept: PICTURES }, (files) => takeFiles(files, "frame")),
    ],
    [
      "A picture, from a file…",
      () => chooseFiles({ accept: PICTURES }, (files) => takeFiles(files, "picture")),
    ],
    own.length > 0 && "In this game",
    ...own.map((path) => [path, () => addPicture(path)]),
  ];
}

const textChoices = () => [
  "From a column",
  ...component()
    .columns.filter((column) => column in component().expression_names)
    .map((column) => [column, () => addText(column)]),
  "The same on every card",
  [
    "Words of my own",
    () =>
      add("label", {
        text: "Your words",
        box: middleBox(0.5, 0.1),
        align: "center",
        valign: "middle",
      }),
  ],
  ["A QR code", () => add("code", { qr: "https://example.com", box: middleBox(0.35, 0.35) })],
  "Fonts",
  ["Add a font file…", () => chooseFiles({ accept: FONTS }, takeFiles)],
];

const shapeChoices = () =>
  drawing.materials.choices.shape.map((shape) => [
    capitalised(shape),
    () =>
      add(shape, {
        box: middleBox(shape === "banner" ? 0.6 : 0.3, shape === "banner" ? 0.15 : 0.3),
        shape,
        fill: "#6d6ae0",
      }),
  ]);

const menu = html("div", { id: "add-menu", class: "menu", popover: "auto" });

// Each choice is [label, action], or a heading.
const opening =
  (choices) =>
  ({ currentTarget }) => {
    const entry = ([label, action]) =>
      html(
        "button",
        {
          onclick: () => {
            menu.hidePopover();
            action();
          },
        },
        label,
      );
    setChildren(
      menu,
      choices()
        .filter(Boolean)
        .map((choice) => (Array.isArray(choice) ? entry(choice) : html("h4", {}, choice))),
    );
    const { left, bottom } = currentTarget.getBoundingClientRect();
    Object.assign(menu.style, { left: `${left}px`, top: `${bottom + 6}px` });
    menu.showPopover();
  };

export const addButtons = html(
  "div",
  { class: "add-buttons", role: "group", "aria-label": "Add" },
  [
    ["text", "Text", opening(textChoices)],
    ["image", "Picture", opening(pictureChoices)],
    ["icon", "Icon", () => pickIcon((icon) => add(icon, { icon, box: middleBox(0.18, 0.18) }))],
    ["shape", "Shape", opening(shapeChoices)],
  ].map(([icon, label, onclick]) =>
    html("button", { onclick, "aria-label": `Add ${label.toLowerCase()}` }, glyph(icon), label),
  ),
  menu,
);
