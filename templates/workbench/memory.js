// What a reload must not lose. It is kept for this tab, and for each game apart.
const place = `view ${location.search}`;

export const memory = JSON.parse(sessionStorage.getItem(place) ?? "{}");

const keepers = [];

// `keep` writes its part of `memory`, just before the page goes.
export const beforeLeaving = (keep) => keepers.push(keep);

addEventListener("pagehide", () => {
  for (const keep of keepers) keep();
  sessionStorage.setItem(place, JSON.stringify(memory));
});
