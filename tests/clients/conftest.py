import os

import pytest

from mnemo.discovery import Address, hold_app_lock
from mnemo.home import Home


@pytest.fixture
def home():
    return Home.from_environment()


@pytest.fixture
def running_app(home):
    """The lock and the published address of an app, without the app."""
    home.create()
    lock = hold_app_lock(home)
    address = Address("http://127.0.0.1:27463/mcp", "our-own-token")
    home.endpoint.write_bytes(address.to_json())
    yield address
    os.close(lock)


@pytest.fixture
def write():
    def write(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
