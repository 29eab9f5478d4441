"""Have a chapter's kernel, and any Python it starts, report what it loaded.

Python imports this at start-up, because the build puts its folder on
PYTHONPATH.
"""

import atexit
import gc
import json
import os
import sys
import warnings
from pathlib import Path


@atexit.register
def report() -> None:
    """Write down the name and file of every module in this process."""
    if "BOOK_REPORTS" not in os.environ:  # The fork server runs no page.
        return
    files = {
        name: vars(module).get("__file__")
        for name, module in sys.modules.copy().items()
        if isinstance(module, type(sys))
    }
    files["__main__"] = sys.argv[0]
    path = Path(os.environ["BOOK_REPORTS"], f"{os.getpid()}.loaded")
    path.write_text(json.dumps(files, default=str))


# The frameworks and Matplotlib keep millions of small objects alive, which the
# collector would otherwise search again and again.
gc.set_threshold(50_000)

# A warning that is the lesson should not print a path of the build machine.
warnings.formatwarning = lambda message, category, *_, **__: (
    f"{category.__name__}: {message}\n"
)
