import pytest

from tests.sync.computers import Computer, sync_all


@pytest.fixture
def a(tmp_path):
    with Computer(tmp_path, "laptop") as computer:
        yield computer


@pytest.fixture
def b(tmp_path):
    with Computer(tmp_path, "desktop") as computer:
        yield computer


@pytest.fixture
def c(tmp_path):
    with Computer(tmp_path, "server") as computer:
        yield computer


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "cloud"


@pytest.fixture
def sync(a, b, folder):
    """Joins the two, and returns what brings them in step."""
    a.join(folder)
    b.join(folder, a)
    return lambda: sync_all(a, b)


@pytest.fixture(params=["sync", "export"])
def exchange(request, a, b):
    """Both ways, by either means. After it the two agree."""
    by_sync = request.param == "sync" and request.getfixturevalue("sync")

    def both_ways():
        if by_sync:
            by_sync()
        else:
            b.take_from(a)
            a.take_from(b)
            b.take_from(a)
        assert a.picture() == b.picture()

    return both_ways
