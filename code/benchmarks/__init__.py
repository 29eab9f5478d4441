"""Measurements that are too slow, or too large, for a chapter."""

import sysconfig
from pathlib import Path

#: Where this environment keeps the commands that users run.
SCRIPTS = Path(sysconfig.get_path("scripts"))
