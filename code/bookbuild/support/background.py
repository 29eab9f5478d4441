"""Work for other programs, done while Sphinx reads or writes the pages."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from sphinx.application import Sphinx

_threads = ThreadPoolExecutor()


@cache
def started(job: Callable[[Sphinx], None], app: Sphinx) -> Future[None]:
    """Start a job, once a build. Its `result` waits, and raises its error."""
    return _threads.submit(job, app)
