// The Problems view, and the banner for what spoils every card.
import { openCard } from "./detail.js";
import {
  byId,
  html,
  plural,
  problemNote,
  problemNotes,
  setBadge,
  setChildren,
  worst,
} from "./dom.js";
import { secret, store } from "./store.js";

const MOST_LISTED = 300;

function allProblems() {
  const ofDecks = (store.game?.decks ?? []).flatMap((deck) => deck.problems);
  const byText = [...store.broken, ...ofDecks, ...store.problems].map((problem) => [
    problem.place + problem.message,
    problem,
  ]);
  return [...new Map(byText).values()].sort((a, b) => a.level.localeCompare(b.level));
}

export function drawProblems() {
  const problems = allProblems();
  const button = ({ card }) =>
    store.game?.byId.has(card) && html("button", { onclick: () => openCard(card) }, "Show card");
  const noneYet = store.checked ? "No problems" : "Checking the cards…";
  const choices = store.game?.choices ?? [];
  setChildren(
    byId("problems-view"),
    html("h2", {}, problems.length ? plural(problems.length, "problem") : noneYet),
    !problems.length &&
      store.checked &&
      html(
        "p",
        { class: "note" },
        "Every text fits, every picture was found, and no deck breaks a rule.",
      ),
    problems.slice(0, MOST_LISTED).map((problem) => problemNote(problem, button(problem))),
    problems.length > MOST_LISTED &&
      html("p", { class: "note" }, "Run tts-tools validate for the rest."),
    choices.length > 0 &&
      html(
        "article",
        { class: "panel" },
        html("h3", {}, "How the spreadsheet was read"),
        choices.map((text) => html("p", { class: "note" }, text)),
      ),
  );
}

const STOPPED = secret
  ? "tts-tools has stopped. Your changes are saved. Start it again, and use the page that it opens."
  : "The preview has stopped. Run tts-tools preview again, and this page will carry on.";

export function drawTrouble() {
  const { online, broken, has_good_cards: hasGoodCards, linked } = store;
  const problems = allProblems();
  setBadge(byId("problem-count"), problems.length);
  byId("problem-count").className = `badge ${worst(problems)}`;
  const advice = `${hasGoodCards ? "These are the last good cards. " : ""}Fix this and ${linked ? "press Refresh" : "save"}.`;
  const banner = byId("broken");
  const notes = problemNotes(broken.slice(0, MOST_LISTED));
  setChildren(banner, html("h3", {}, online ? advice : STOPPED), online && notes);
  // Opened anew, a popover lies over an open card too.
  banner.hidePopover();
  if (!online || broken.length) banner.showPopover();
}
