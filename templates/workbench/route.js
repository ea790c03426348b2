// The address after its "#": the view, and the card that is open over it. Back closes that card.
export function route() {
  const [view, query] = location.hash.slice(1).split("?");
  const values = new URLSearchParams(query);
  return { view, card: values.get("card"), side: values.get("side") ?? "face" };
}

const announce = () => dispatchEvent(new HashChangeEvent("hashchange"));

export function goTo(view) {
  if (location.hash !== `#${view}`) history.pushState(null, "", `#${view}`);
  announce();
}

export function noteCard(card, side) {
  const hash = `#${route().view}?${new URLSearchParams({ card, side })}`;
  if (route().card === null) history.pushState({ overView: true }, "", hash);
  else history.replaceState(history.state, "", hash);
}

export function noteNoCard() {
  if (route().card === null) return;
  if (history.state?.overView) history.back();
  else history.replaceState(null, "", `#${route().view}`);
}
