"""The frozen `mnemo-app`."""

import os
import sys

from mnemo_desktop.main import main

if sys.platform == "linux":
    # The file manager or browser that the app opens must not load the app's libraries.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    del os.environ["QT_PLUGIN_PATH"]

main()
