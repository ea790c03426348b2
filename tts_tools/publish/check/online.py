"""Fetches the first bytes of many addresses: several hosts at once, and each host gently."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import chain, zip_longest
from threading import BoundedSemaphore

from tts_tools.base import web
from tts_tools.base.problems import Problem, error, warning
from tts_tools.publish.check.content import is_enough, judge_content

TIMEOUT_SECONDS = 15.0
_AT_ONCE = 16
_AT_ONCE_A_HOST = 4
_STRIKES = 3


def fetch_all(is_picture: Mapping[str, bool]) -> Iterator[tuple[str, list[Problem]]]:
    """Each address with what is wrong with it, as the answers come in."""
    by_host: dict[str | None, list[str]] = {}
    for address in is_picture:
        by_host.setdefault(web.host_of(address), []).append(address)
    hosts = {name: _PoliteHost() for name in by_host}
    # Hosts take turns, so that a slow one does not hold every thread.
    order = filter(None, chain.from_iterable(zip_longest(*by_host.values())))
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        asked = {pool.submit(hosts[web.host_of(a)].judge, a, is_picture[a]): a for a in order}
        for future in as_completed(asked):
            yield asked[future], future.result()
    finally:
        pool.shutdown(cancel_futures=True)


class _PoliteHost:
    """A host that says "too many requests", or keeps timing out, is left alone from then on."""

    def __init__(self) -> None:
        self._turn = BoundedSemaphore(_AT_ONCE_A_HOST)
        self._strikes = 0

    def judge(self, address: str, is_picture: bool) -> list[Problem]:
        with self._turn:
            if self._strikes >= _STRIKES:
                return [_unchecked("its host is busy or silent")]
            try:
                with web.opened(address, TIMEOUT_SECONDS) as reply:
                    head = web.read_until(reply, lambda b: is_enough(bytes(b)), TIMEOUT_SECONDS)
            except web.FetchError as failure:
                return [self._verdict(failure)]
        if reply.history and reply.url.endswith("/removed.png"):
            return [error("dead-link", 'shows a "removed" notice. Upload the file again.')]
        return list(judge_content(head, is_picture=is_picture))

    def _verdict(self, failure: web.FetchError) -> Problem:
        status = failure.status
        if failure.reason == web.TOO_SLOW:
            self._strikes += 1
            return _unchecked("its host did not answer in time")
        if status is None:
            fix = "If you are online, host the file elsewhere."
            return error("dead-link", f"cannot be reached: {failure.reason}. {fix}")
        if status == 429:
            self._strikes = _STRIKES
        if failure.passing or status >= 500:
            return _unchecked(f"its host answered {status}")
        fix = "Make the file public." if status in (401, 403) else "Upload the file again."
        return error("dead-link", f"answers {status}. {fix}")


def _unchecked(cause: str) -> Problem:
    return warning("not-checked", f"was not checked: {cause}. Try again later.")
