from contextlib import closing

import pytest

from tests.workbench.stand_in import StandIn


@pytest.fixture
def tts():
    """The running game, on ports of its own. Give it a `table`."""
    with closing(StandIn()) as stand_in:
        yield stand_in
