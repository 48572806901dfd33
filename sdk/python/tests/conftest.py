"""The tests need the programs that sdk/python/check builds: drillhall, and testgames."""

from collections.abc import Iterator

import gymnasium
import pytest
from drillhall._register import register_games


@pytest.fixture
def testgames(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    """Swaps the program for one with other games."""
    monkeypatch.setenv("DRILLHALL_BINARY", "testgames")
    before = set(gymnasium.registry)
    register_games()
    yield
    for name in set(gymnasium.registry) - before:
        del gymnasium.registry[name]
