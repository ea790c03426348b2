// Getting files from the user: by a dialog, or dropped on a part of the page.
import { html } from "../dom.js";

// As the tool's own lists, which a test holds them to.
export const SPREADSHEETS = ".csv,.tsv,.xlsx,.xlsm,.xls,.ods,.fods";
export const PICTURES =
  ".png,.jpg,.jpeg,.webp,.svg,.gif,.bmp,.tif,.tiff,.jfif,.avif,.heic,.heif,.psd";
export const FONTS = ".ttf,.otf,.ttc,.otc";

export const isOneOf = (file, suffixes) =>
  suffixes.split(",").some((suffix) => file.name.toLowerCase().endsWith(suffix));

export function chooseFiles(attributes, take) {
  html("input", {
    type: "file",
    ...attributes,
    onchange: ({ target }) => take([...target.files]),
  }).click();
}

export function acceptDrops(element, take) {
  const over = (isOver) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.toggle("dropping", isOver);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  Object.assign(element, { ondragover: over(true), ondragleave: over(false), ondrop: over(false) });
}
