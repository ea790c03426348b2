"""How a request's values are read, and how its answer or its failure goes back."""

from collections.abc import Callable, Mapping

import msgspec
from starlette.responses import PlainTextResponse, Response

from tts_tools.render import SIDES, Side
from tts_tools.workbench.describing import problems_json
from tts_tools.workbench.reading import Reading
from tts_tools.workbench.session import Session, problems_of

Query = Mapping[str, str]


class NotFoundError(Exception):
    """The request names nothing that there is, or that there still is."""


def answered(work: Callable[[], Response]) -> Response:
    try:
        return work()
    except NotFoundError:
        return PlainTextResponse("There is no such page.", 404)
    except Exception as failure:
        return json_reply({"problems": problems_json(problems_of(failure), None)}, 422)


def json_reply(value: object, status: int = 200) -> Response:
    # A formatted cell is a subclass of `str`, which msgspec hands to the hook.
    body = msgspec.json.encode(value, enc_hook=str)
    return Response(body, status, media_type="application/json")


def lasting_reply(body: bytes, kind: str = "image/jpeg") -> Response:
    """For an address that will always give the same."""
    return Response(body, 200, {"Cache-Control": "private, max-age=86400, immutable"}, kind)


def reading_in(session: Session, query: Query) -> Reading:
    current = session.current
    if current is None or current.version != query.get("version"):
        raise NotFoundError
    return current


def side_in(query: Query) -> Side:
    for side in SIDES:
        if side == query.get("side", "face"):
            return side
    raise NotFoundError


def number_in(text: str, limit: int) -> int:
    if text.isascii() and text.isdigit() and len(text) < 10 and int(text) < limit:
        return int(text)
    raise NotFoundError
