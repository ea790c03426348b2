// Getting files from the user: by a dialog, or dropped on a part of the page.
import { html } from "../dom.js";

export const PICTURES = ".png,.jpg,.jpeg,.webp,.gif,.bmp,.svg,.tif,.tiff,.avif,.heic";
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
