// A piece's picture is a rectangle, which the page cuts to its outline.
const percent = (share) => `${share * 100}%`;

function clipPath({ cut, width, height }) {
  if (cut.shape === "circle") return "ellipse(50% 50%)";
  if (cut.points.length)
    return `polygon(${cut.points.map((point) => point.map(percent).join(" ")).join()})`;
  return `inset(0 round ${percent(cut.radius / width)} / ${percent(cut.radius / height)})`;
}

export function shapeLike(element, look) {
  element.style.setProperty("--ratio", look.width / look.height);
  element.style.setProperty("--cut", clipPath(look));
}
