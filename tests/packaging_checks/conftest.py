"""The build's scripts import each other from their own folder, which is no package."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "packaging"))
