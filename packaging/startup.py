"""`startup.py FOLDER`: time a frozen Linux build against its limits. It needs an X11 tray.

The tray is up when its window holds one more icon. The bridge is timed from its launch to the
answer to its handshake, with the app running.
"""

import re
import statistics
import sys
import time
from pathlib import Path

from product import run
from smoke import WAIT_S, expect, new_user, wait_for

RUNS = 5
MOST_MEGABYTES, MOST_TRAY_S, MOST_BRIDGE_S = 450, 3, 0.4


def _docked_icons() -> int:
    """Qt's windows that lie inside a tray's, in a tree that is indented by depth."""
    tree = run("xwininfo", "-root", "-tree", capture=True)
    return len(re.findall(r'^ {8,}0x\w+ "Mnemo": \("mnemo-app"', tree, re.M))


def _one_start(folder: Path) -> tuple[float, float, float]:
    with new_user(folder) as user:
        before, began = _docked_icons(), time.monotonic()
        app = user.start(user.app)
        if not wait_for(lambda: _docked_icons() > before):
            raise SystemExit(f"No icon came to the tray.\n{user.complaints()}")
        tray = time.monotonic() - began
        wait_for(user.endpoint.exists)
        listening = time.monotonic() - began
        began = time.monotonic()
        user.open_assistant()
        bridge = time.monotonic() - began
        user.command("quit")
        app.wait(WAIT_S)
    return tray, listening, bridge


def main(folder: Path) -> None:
    megabytes = sum(file.lstat().st_size for file in folder.rglob("*")) / 1e6
    starts = [_one_start(folder) for _ in range(RUNS)]
    names = ("tray", "endpoint", "bridge")
    medians = {}
    for name, times in zip(names, zip(*starts, strict=True), strict=True):
        medians[name] = statistics.median(times)
        print(f"{name:9} median {medians[name]:.2f} s, from {min(times):.2f} to {max(times):.2f}")
    expect(megabytes <= MOST_MEGABYTES, f"{megabytes:.0f} MB is within {MOST_MEGABYTES} MB")
    expect(medians["tray"] <= MOST_TRAY_S, f"the tray is up within {MOST_TRAY_S} s")
    expect(medians["bridge"] <= MOST_BRIDGE_S, f"the bridge answers within {MOST_BRIDGE_S} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit("Give the folder that holds the frozen mnemo and mnemo-app.")
    main(Path(sys.argv[1]))
