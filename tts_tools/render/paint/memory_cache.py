"""A cache of pictures that is bounded by their size."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_SIGHTINGS = 20_000


class Store(Generic[T]):
    """Drops the least recently used. What it holds must never be changed."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * 2**20
        self._items: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._sighted: set[int] = set()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if (found := self._items.get(key)) is None:
                return None
            self._items.move_to_end(key)
            return found[0]

    def put(self, key: Hashable, value: T, size: int) -> T:
        size += 500
        with self._lock:
            if key not in self._items:
                self._items[key] = value, size
                self._room -= size
            while self._room < 0:
                self._room += self._items.popitem(last=False)[1][1]
        return value

    def seen_before(self, fingerprint: int) -> bool:
        """Lets a caller keep only what recurs, and not every card's own picture."""
        if fingerprint in self._sighted:
            return True
        if len(self._sighted) > _MOST_SIGHTINGS:
            self._sighted.clear()
        self._sighted.add(fingerprint)
        return False
