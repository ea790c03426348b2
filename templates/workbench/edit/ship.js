// A button for each thing that can be made of the game, with its progress and what came of it.
import { html, plural, problemNotes, reconcile, setOptions } from "../dom.js";
import { paperOptions } from "../outputs.js";
import { deckOptions } from "../store.js";
import { glyph } from "./glyphs.js";
import { editAddress, read, send } from "./requests.js";

const POLL_MS = 300;
const MOST_PROBLEMS = 30;
const TASKS = {
  install: [
    "Play in Tabletop Simulator",
    "Lays the table, and puts it among your saves.",
    "Install",
  ],
  print: ["Print at home", "A PDF to cut out, with crop marks.", "Make the PDF"],
  export: ["Pictures and print shops", "One file for each card, as the shop wants it.", "Export"],
  push: [
    "Update the running game",
    "Swaps the cards on a table that is open in Tabletop Simulator.",
    "Push",
  ],
  playtest: ["Playtest", "Tries the table and its scripts, without the game.", "Playtest"],
  package: [
    "Share on the Workshop",
    "Checks everything, and packs it with steps to follow.",
    "Package",
  ],
};
const CHOICES = {
  print: {
    paper: paperOptions,
    style: () => [
      ["", "Usual style"],
      ["grid", "Fronts only"],
      ["duplex", "Double-sided"],
      ["fold", "Folded"],
    ],
    deck: () => deckOptions("Everything"),
    low_ink: () => [
      ["", "Usual ink"],
      ["yes", "Low ink"],
    ],
  },
  export: {
    target: () => [
      ["png", "Plain pictures"],
      ["site", "A web site of the cards"],
      ["mpc", "MakePlayingCards"],
      ["gamecrafter", "The Game Crafter"],
      ["drivethru", "DriveThruCards"],
      ["pcio", "PlayingCards.io or VirtualTabletop"],
      ["screentop", "Screentop.gg"],
    ],
  },
};
const LABELS = {
  paper: "Paper",
  style: "Style",
  deck: "Deck",
  low_ink: "Ink",
  target: "Export for",
};

const panels = new Map();
let timer;

async function start(task) {
  const chosen = panels
    .get(task)
    .selects.map(({ name, value }) => [name, name === "low_ink" ? Boolean(value) : value]);
  show(await send("jobs", {}, { task, ...Object.fromEntries(chosen) }));
}

function progress([done, total]) {
  return html(
    "div",
    { class: "row" },
    html("progress", total ? { value: done, max: total } : {}),
    html("button", { class: "link", onclick: async () => show(await send("stop")) }, "Stop"),
  );
}

function outcome(task, { failed, summary, files, more_files: more, folder, problems }) {
  const notes = problemNotes(
    problems.sort((a, b) => a.level.localeCompare(b.level)).slice(0, MOST_PROBLEMS),
  );
  const link = (name, file) =>
    html(
      "a",
      { href: editAddress("result", { task, file }), target: "_blank" },
      glyph("file"),
      name,
    );
  return html(
    "div",
    { class: `outcome ${failed ? "error" : "good"}` },
    html("p", {}, summary || "That did not work."),
    html(
      "div",
      { class: "files" },
      files.map(link),
      more > 0 && html("span", { class: "note" }, `and ${more} more`),
    ),
    folder &&
      html(
        "button",
        { class: "link", title: folder, onclick: () => send("show-folder", { task }) },
        "Show the folder",
      ),
    notes.length > 0 &&
      html(
        "details",
        { open: failed },
        html("summary", {}, plural(problems.length, failed ? "problem" : "warning")),
        notes,
      ),
  );
}

function show(jobs) {
  if (!jobs) return;
  const isBusy = Object.values(jobs).some((job) => job.running);
  for (const [task, { button, result }] of panels) {
    const job = jobs[task];
    button.disabled = isBusy;
    reconcile(
      result,
      job
        ? [
            {
              key: task,
              shows: job,
              make: () => (job.running ? progress(job.progress) : outcome(task, job)),
            },
          ]
        : [],
    );
  }
  clearTimeout(timer);
  if (isBusy) timer = setTimeout(async () => show(await read("jobs")), POLL_MS);
}

export async function drawShip() {
  for (const [task, { selects }] of panels)
    for (const select of selects) setOptions(select, CHOICES[task][select.name]());
  show(await read("jobs"));
}

function panel([task, [title, does, label]], index) {
  const selects = Object.keys(CHOICES[task] ?? {}).map((name) =>
    html("select", { name, "aria-label": LABELS[name] }),
  );
  const button = html(
    "button",
    { class: index < 2 && "primary", onclick: () => start(task) },
    label,
  );
  const result = html("div", { "aria-live": "polite" });
  panels.set(task, { selects, button, result });
  return html(
    "article",
    { class: "panel task", id: `ship-${task}` },
    glyph(task),
    html("h3", {}, title),
    html("p", { class: "note" }, does),
    html("div", { class: "row wrap" }, selects, button),
    result,
  );
}

export const shipView = () =>
  html(
    "section",
    { id: "ship-view", class: "page", "data-view": "ship", "aria-label": "Ship", hidden: true },
    Object.entries(TASKS).map(panel),
  );
