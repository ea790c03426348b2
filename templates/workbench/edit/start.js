// With no game: take a workbook, a link, an example or a recent game.
import { html, problemNotes, setChildren } from "../dom.js";
import { openGame } from "../store.js";
import { acceptDrops, chooseFiles, SPREADSHEETS } from "./files.js";
import { glyph } from "./glyphs.js";
import { read, send } from "./requests.js";

const view = html("section", { id: "start", class: "page" });
const trouble = html("div", { role: "alert" });

async function start(query, file) {
  view.setAttribute("aria-busy", true);
  setChildren(trouble);
  const answer = await send("start", query, file, (problems) =>
    setChildren(trouble, problemNotes(problems)),
  );
  view.removeAttribute("aria-busy");
  if (answer) openGame(answer.game);
}

const startFromFile = ([file]) => file && start({ name: file.name }, file);

function linkField() {
  const field = html("input", {
    type: "text",
    "aria-label": "Link or path",
    placeholder: "Or paste a Google Sheets link, or the path of a file or game folder",
    onkeydown: ({ key }) => key === "Enter" && open(),
  });
  const open = () => field.value.trim() && start({ source: field.value.trim() });
  return html("div", { class: "row" }, field, html("button", { onclick: open }, "Open"));
}

const shelf = (title, icon, entries) =>
  entries.length > 0 && [
    html("h3", {}, title),
    html(
      "div",
      { class: "shelf" },
      entries.map(({ name, source, note }) =>
        html(
          "button",
          { title: note, onclick: () => start({ source }) },
          glyph(icon),
          html("span", { class: "name" }, name),
        ),
      ),
    ),
  ];

export async function startView() {
  const { recent, examples, home } = (await read("start")) ?? { recent: [], examples: [] };
  acceptDrops(view, startFromFile);
  setChildren(
    view,
    html("h2", {}, "From your spreadsheet to the table"),
    html("p", { class: "lead" }, "One row for each card or piece is all that it takes."),
    html(
      "button",
      { class: "dropzone", onclick: () => chooseFiles({ accept: SPREADSHEETS }, startFromFile) },
      glyph("sheet"),
      html("b", {}, "Drop your workbook here"),
      html("span", { class: "note" }, "or click to choose it: Excel, LibreOffice or CSV"),
    ),
    linkField(),
    trouble,
    shelf(
      "Carry on with",
      "folder",
      recent.map(({ name, folder }) => ({ name, source: folder, note: folder })),
    ),
    shelf(
      "Or look round an example",
      "card",
      examples.map((name) => ({ name, source: name })),
    ),
    home &&
      html(
        "p",
        { class: "note" },
        `Your spreadsheet stays where it is, and is never written to. What you set up here is kept in ${home}.`,
      ),
  );
  return view;
}
