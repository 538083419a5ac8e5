"""The real model, for tests that need real meaning. `mnemo reindex` fetches it; tests never do."""

import os

import pytest

from mnemo.model.source import Model

# Made on import, before each test gets a scratch HOME.
_MODEL = Model("auto")


def real_model_folder():
    """The converted folder. Without it the test is skipped, or fails if MNEMO_REQUIRE_MODEL=1."""
    state = _MODEL.state()
    if state.phase != "ready":
        stop = pytest.fail if os.environ.get("MNEMO_REQUIRE_MODEL") == "1" else pytest.skip
        stop(state.detail)
    return _MODEL.folder
