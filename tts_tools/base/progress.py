"""How a long job reports its progress, without knowing who listens."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with the steps done and the steps in all."""


def no_progress(done: int, total: int) -> None:
    """The listener for callers that show nothing."""
