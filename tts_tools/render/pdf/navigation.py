"""A PDF's links and bookmarks. They are written last, since they name later pages."""

from collections.abc import Sequence

from tts_tools.render.pdf.objects import PdfObjects, numbers, pdf_text
from tts_tools.render.pdf.page import POINTS_PER_MM, Page


class Navigation:
    def __init__(self, objects: PdfObjects) -> None:
        self._objects, self._pages_seen = objects, 0
        self._links: list[tuple[int, str, int]] = []
        self._bookmarks: list[tuple[str, int]] = []

    def add(self, page: Page) -> str:
        """The page's key for its links, if it has any."""
        self._bookmarks += [(title, self._pages_seen) for title in page.bookmarks]
        self._pages_seen += 1
        named = []
        for box, target in page.links:
            edges = box.x, page.height - box.bottom, box.right, page.height - box.y
            number = self._objects.reserve()
            self._links.append((number, numbers(*(e * POINTS_PER_MM for e in edges)), target))
            named.append(f"{number} 0 R")
        return f"/Annots [{' '.join(named)}] " if named else ""

    def finish(self, pages: Sequence[int]) -> str:
        """The catalogue's key for the bookmarks, if there are any."""
        objects = self._objects
        for number, edges, target in self._links:
            keys = f"/Type /Annot /Subtype /Link /Rect [{edges}] /Border [0 0 0]"
            objects.write(f"{keys} /Dest [{pages[target]} 0 R /Fit]", number=number)
        if not self._bookmarks:
            return ""
        root, items = objects.reserve(), [objects.reserve() for _ in self._bookmarks]
        for index, (title, target) in enumerate(self._bookmarks):
            keys = f"/Title {pdf_text(title)} /Parent {root} 0 R /Dest [{pages[target]} 0 R /Fit]"
            keys += f" /Prev {items[index - 1]} 0 R" if index else ""
            keys += f" /Next {items[index + 1]} 0 R" if index + 1 < len(items) else ""
            objects.write(keys, number=items[index])
        ends = f"/First {items[0]} 0 R /Last {items[-1]} 0 R"
        objects.write(f"/Type /Outlines {ends} /Count {len(items)}", number=root)
        return f"/Outlines {root} 0 R "
