// The page's own icons, as characters of the icon font that cards use.
import { html } from "../dom.js";

const CODES = {
  text: 0xf0284,
  image: 0xf0976,
  icon: 0xf0ae3,
  shape: 0xf0832,
  qr: 0xf0432,
  layers: 0xf0256,
  undo: 0xf054c,
  redo: 0xf044e,
  shown: 0xf06d0,
  hidden: 0xf06d1,
  copy: 0xf018f,
  remove: 0xf0a7a,
  group: 0xf02c3,
  ungroup: 0xf0550,
  up: 0xf005d,
  down: 0xf0045,
  previous: 0xf0141,
  next: 0xf0142,
  reset: 0xf099b,
  add: 0xf0415,
  less: 0xf0156,
  upload: 0xf0120,
  sheet: 0xf04f1,
  folder: 0xf0dcf,
  card: 0xf0639,
  install: 0xf0eb7,
  push: 0xf04e6,
  print: 0xf1786,
  export: 0xf02ef,
  playtest: 0xf167a,
  package: 0xf03d7,
  file: 0xf0224,
  question: 0xf0625,
  rule: 0xf0ba6,
  more: 0xf01d8,
  left: 0xf0262,
  center: 0xf0260,
  right: 0xf0263,
  top: 0xf0623,
  middle: 0xf0622,
  bottom: 0xf0621,
};

export const character = (text) => html("i", { class: "glyph", "aria-hidden": "true" }, text);

export const glyph = (name) => character(String.fromCodePoint(CODES[name]));

export const glyphButton = (name, title, onclick, attributes = {}) =>
  html(
    "button",
    { class: "quiet", title, "aria-label": title, onclick, ...attributes },
    glyph(name),
  );
