// Fetches pictures for the tiles in sight, and only those whose look has changed.
import { shapeLike } from "./outline.js";
import { address, ask, store } from "./store.js";

const WIDTHS = [360, 480, 720, 1000, 1400];
const AT_ONCE = 2;
const LOOKS_AT_ONCE = 100;
// Smaller pieces are shown smaller, down to half of a card.
const CARD_MM = 57;

const inSight = new Set();
const waiting = new Set();
let loading = 0;

export const pictureAddress = (key, cssWidth, bleed) =>
  address("card.jpg", {
    key,
    width: WIDTHS.find((width) => width >= cssWidth * devicePixelRatio) ?? WIDTHS.at(-1),
    bleed: bleed ? "1" : "",
  });

// Resolves once the picture can be shown without a flicker; to false if it cannot be had.
export function preload(source) {
  const image = new Image();
  image.src = source;
  return image.decode().then(
    () => true,
    () => false,
  );
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries)
      inSight[isIntersecting && target.isConnected ? "add" : "delete"](target);
    refresh();
  },
  { rootMargin: "300px" },
);

export const watch = (tile) => observer.observe(tile);

export function forget(tile) {
  observer.unobserve(tile);
  inSight.delete(tile);
  waiting.delete(tile);
  tile.remove();
}

// The tiles in sight all show one side.
export function refresh() {
  const { clientWidth: width, side = "face" } = [...inSight][0] ?? {};
  const wanted = `${store.version} ${side} ${pictureAddress("", width)}`;
  const stale = [...inSight].filter((tile) => tile.wanted !== wanted);
  for (const tile of stale) tile.wanted = wanted;
  for (let start = 0; start < stale.length; start += LOOKS_AT_ONCE) {
    askLooks(stale.slice(start, start + LOOKS_AT_ONCE), wanted, width, side);
  }
  pump();
}

async function askLooks(tiles, wanted, width, side) {
  const looks = await ask("looks", { side, cards: tiles.map((tile) => tile.card.index).join() });
  tiles.forEach((tile, position) => {
    if (tile.wanted !== wanted) return;
    const look = looks?.[position];
    if (!look) {
      tile.wanted = null;
      return;
    }
    tile.look = { ...look, side };
    tile.source = pictureAddress(look.key, width);
    shapeLike(tile, look);
    tile.style.setProperty("--share", Math.min(1, Math.max(0.5, look.width / CARD_MM)));
    if (tile.image.getAttribute("src") !== tile.source) waiting.add(tile);
  });
  pump();
}

// What has been scrolled past waits, so the cards on the screen come first.
function pump() {
  const ready = [...waiting].filter((tile) => inSight.has(tile));
  const isAbove = (tile) => tile.getBoundingClientRect().bottom < 0;
  ready.sort((a, b) => isAbove(a) - isAbove(b) || a.position - b.position);
  for (const tile of ready.slice(0, Math.max(0, AT_ONCE - loading))) load(tile);
}

async function load(tile) {
  const { source, look } = tile;
  waiting.delete(tile);
  loading += 1;
  const loaded = await preload(source);
  loading -= 1;
  if (!loaded && tile.source === source) tile.wanted = null;
  if (loaded && tile.source === source) {
    const isEdit = tile.shown?.side === look.side && tile.shown.key !== look.key;
    tile.image.src = source;
    tile.shown = look;
    if (isEdit)
      tile.firstChild.animate(
        { outline: ["4px solid var(--accent)", "4px solid transparent"] },
        1200,
      );
  }
  pump();
}
