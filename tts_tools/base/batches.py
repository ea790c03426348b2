"""`itertools.batched`, which Python 3.11 lacks."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """Slices of that size, in order. The last may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]
