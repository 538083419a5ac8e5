"""The real program, as a process."""

import os
import signal
import subprocess
import sys

import pytest

from mnemo.discovery import running_endpoint
from mnemo_desktop import launching

MNEMO = [sys.executable, "-m", "mnemo_desktop"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11")


def run(*arguments, **environment):
    return subprocess.run(
        [*MNEMO, *arguments],
        capture_output=True,
        text=True,
        timeout=60,
        env=os.environ | {"LANGUAGE": "en"} | environment,
    )


@pytest.fixture
def launch(qtbot, home):
    started = []

    def start():
        started.append(subprocess.Popen(MNEMO))
        qtbot.waitUntil(lambda: running_endpoint(home) is not None, timeout=60_000)
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_after_a_crash_a_second_launch_still_finds_the_app_and_it_ends_cleanly(launch, home):
    crashed = launch()
    crashed.kill()
    crashed.wait()
    app = launch()
    assert run().returncode == 0 and app.poll() is None
    if sys.platform == "win32":
        run("quit")
    else:
        app.send_signal(signal.SIGTERM)
    assert app.wait(30) == 0 and not home.endpoint.exists()
    assert "Stopped" in (home.logs / "mnemo.log").read_text("utf-8")


def test_it_says_so_when_serve_has_the_folder(service):
    result = run()
    assert result.returncode == 1 and "mnemo serve" in result.stderr


@linux_only
def test_without_a_display_it_points_to_serve():
    result = run(QT_QPA_PLATFORM="xcb", DISPLAY="", WAYLAND_DISPLAY="")
    assert result.returncode == 1
    assert "no display" in result.stderr and "mnemo serve" in result.stderr


@linux_only
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(launching, "_loads", lambda library: library != "libxcb-cursor.so.0")
    assert "apt install libxcb-cursor0\n" in launching.why_no_windows("no plugin")


@pytest.mark.parametrize("arguments", [["stdio"], ["--version"]])
def test_the_bridge_and_the_commands_import_no_qt(arguments):
    command = [sys.executable, "-X", "importtime", *MNEMO[1:], *arguments]
    result = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert "mnemo_desktop.main" in result.stderr and "PySide6" not in result.stderr
