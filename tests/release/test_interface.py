"""All that the first release offered keeps working. Replies may only gain fields."""

import pytest

from tests.release import scenario
from tests.release.recorded import broken, recorded
from tests.repositories import repository


@pytest.mark.parametrize("part", ["options", "commands", "server", "python"])
def test_it_answers_as_the_first_release_did(part, tmp_path, monkeypatch):
    monkeypatch.chdir(repository(tmp_path / "shop"))
    assert broken(recorded(part), getattr(scenario, part)()) == []
