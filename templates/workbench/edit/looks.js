// Choosing a built-in look, its colours, and the pictures that go on it.
import { capitalised, html, plural } from "../dom.js";
import { ask } from "../store.js";
import { dropDown, swatch } from "./controls.js";
import { chooseFiles, isOneOf, PICTURES } from "./files.js";
import { glyph } from "./glyphs.js";
import { editAddress, inTurn, send, tell } from "./requests.js";

const STYLE_NAMES = { scifi: "Sci-fi", playing: "Playing cards" };

// `card` is the one to show each look on, as of `rows`.
export function styleChoices({ styles, style }, card, rows, change) {
  return html(
    "div",
    { class: "styles", role: "group", "aria-label": "Look" },
    styles.map((name) =>
      html(
        "button",
        {
          "aria-pressed": `${name === style}`,
          onclick: () => change("game", ["look", "style"], name === style ? null : name),
        },
        html("img", {
          alt: "",
          src: editAddress("sample.png", { card: card.index, style: name, rows }),
        }),
        STYLE_NAMES[name] ?? capitalised(name),
      ),
    ),
  );
}

export function faceChoice({ layouts }, { face }, change) {
  const options = new Map([
    ["", layouts.own.includes("face") ? "My layout “face”" : "The look above"],
    ...layouts.own
      .filter((name) => name !== "face" || face === name)
      .map((name) => [name, `My layout “${name}”`]),
    ...layouts.built_in.map((name) => [name, `Built in: ${name}`]),
  ]);
  if (!options.has(face)) options.set(face, face);
  return dropDown("Face", [...options], face, (name) => change("component", "face", name || null));
}

export const colourChoices = ({ colors }, change) =>
  html(
    "div",
    { class: "row wrap" },
    Object.entries(colors).map(([group, colour]) =>
      html(
        "label",
        { class: "colour" },
        swatch(`the colour of ${group}`, colour, (hex) =>
          change("game", ["look", "colors", group], hex),
        ),
        group,
      ),
    ),
  );

export async function takeArt(files) {
  const pictures = files.filter((file) => isOneOf(file, PICTURES));
  const added = [];
  for (const file of pictures) {
    tell(`Copying picture ${added.length + 1} of ${pictures.length}…`);
    const answer = await inTurn(() => send("upload", { name: file.name, more: "yes" }, file));
    if (!answer) return;
    added.push(answer);
  }
  await ask("refresh", {}, "POST");
  const renamed = added.filter((each) => each.renamed).map(({ path }) => path);
  tell(
    added.length
      ? `${plural(added.length, "picture")} copied into the game’s art folder. `
      : "There is no picture among those files.",
    renamed.length > 0 &&
      `The name was taken by another picture, which is kept, so look for: ${renamed.slice(0, 5).join(", ")}.`,
  );
}

export const artButton = () =>
  html(
    "button",
    {
      class: "with-glyph",
      title: "A picture goes on the card that it is named after, or whose cell names it.",
      onclick: () => chooseFiles({ webkitdirectory: "" }, takeArt),
    },
    glyph("folder"),
    "Choose the art folder…",
  );
