"""One game that is open for editing: what each of the page's requests does to it."""

import threading
import webbrowser
from pathlib import Path

import msgspec
from starlette.responses import FileResponse, Response

from tts_tools.game.model import Game
from tts_tools.workbench.describing import Json
from tts_tools.workbench.editing import settings
from tts_tools.workbench.editing.game_files import GameFiles, refusal
from tts_tools.workbench.editing.jobs import Job
from tts_tools.workbench.editing.layouts import CardLayout, LayoutChange
from tts_tools.workbench.editing.materials import materials
from tts_tools.workbench.editing.overview import STYLES, overview, sample
from tts_tools.workbench.editing.shipping import ShippingOrder, Task
from tts_tools.workbench.editing.uploads import add_file
from tts_tools.workbench.reading import Reading
from tts_tools.workbench.replies import NotFoundError, Query, lasting_reply, number_in, side_in
from tts_tools.workbench.session import Session

_SHOWN_IN_THE_BROWSER = (".pdf", ".png", ".jpg", ".txt")


class OpenGame:
    """Each public method answers a request, from its query and its body."""

    def __init__(self, session: Session) -> None:
        self.lock = threading.Lock()
        self._session = session
        self._files = GameFiles(Path(session.source), session)
        self._dragged: CardLayout | None = None
        self._jobs: dict[Task, Job] = {}

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()

    def layout(self, query: Query, body: bytes) -> Json:
        with self._session.drawing():
            return self._card_layout(query).as_json() | self._files.as_json()

    def change_layout(self, query: Query, body: bytes) -> Json:
        change = msgspec.json.decode(body, type=LayoutChange)
        is_first = not self._files.continues(change.gesture)
        if is_first or self._dragged is None:
            with self._session.drawing():
                self._dragged = self._card_layout(query)
        with self._files.changing(change.gesture) as draft:
            selected = self._dragged.change(draft, change, is_first)
        return self.layout(query, b"") | {"selected": selected}

    def materials(self, query: Query, body: bytes) -> Json:
        return materials(self._game())

    def settings(self, query: Query, body: bytes) -> Json:
        with self._session.drawing():
            return overview(self._current()) | self._files.as_json()

    def sample(self, query: Query, body: bytes) -> Response:
        game, style = self._game(), query.get("style", "")
        card = game.cards[number_in(query.get("card", ""), len(game.cards))]
        if style not in STYLES:
            raise NotFoundError
        with self._session.drawing():
            return lasting_reply(sample(game, card, style), "image/png")

    def change_settings(self, query: Query, body: bytes) -> Json:
        change = msgspec.json.decode(body, type=settings.SettingsChange)
        with self._files.changing() as draft:
            settings.apply(draft, self._game(), change)
        return self.settings(query, b"")

    def undo(self, query: Query, body: bytes) -> Json:
        self._files.undo()
        return self._files.as_json()

    def redo(self, query: Query, body: bytes) -> Json:
        self._files.redo()
        return self._files.as_json()

    def upload(self, query: Query, body: bytes) -> Json:
        added = add_file(self._files, query.get("name", ""), body)
        if not query.get("more"):
            self._session.reload()
        return added

    def jobs(self, query: Query, body: bytes) -> Json:
        return {task: job.as_json() for task, job in self._jobs.items()}

    def start_job(self, query: Query, body: bytes) -> Json:
        order = msgspec.json.decode(body, type=ShippingOrder)
        if any(job.shipped is None for job in self._jobs.values()):
            raise refusal("Another job is still running. Wait for it, or stop it.")
        self._files.check_inside(self._files.folder / "build")
        self._jobs[order.task] = Job(self._files.folder, self._session.options, order)
        return self.jobs(query, b"")

    def stop_job(self, query: Query, body: bytes) -> Json:
        self.close()
        return self.jobs(query, b"")

    def result(self, query: Query, body: bytes) -> Response:
        file = self._result(query)
        how = "inline" if file.suffix in _SHOWN_IN_THE_BROWSER else "attachment"
        return FileResponse(file, filename=file.name, content_disposition_type=how)

    def show_folder(self, query: Query, body: bytes) -> Json:
        folder = self._result(query).parent if "task" in query else self._files.folder
        webbrowser.open(folder.as_uri())
        return {}

    def _result(self, query: Query) -> Path:
        for task, job in self._jobs.items():
            if task == query.get("task") and job.shipped:
                files = job.shipped.files
                if (file := files[number_in(query.get("file", "0"), len(files))]).is_file():
                    return file
        raise NotFoundError

    def _current(self) -> Reading:
        if self._session.current is None:
            raise NotFoundError
        return self._session.current

    def _game(self) -> Game:
        return self._current().game

    def _card_layout(self, query: Query) -> CardLayout:
        current = self._current()
        index = number_in(query.get("card", ""), len(current.game.cards))
        return CardLayout(current, index, side_in(query))
