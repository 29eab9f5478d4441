import mimetypes
import socket
import threading
from contextlib import ExitStack
from functools import partial
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from bookbuild.serving.files import Handler, Server


@pytest.fixture
def server(tmp_path):
    (tmp_path / "404.html").write_text("Lost")
    (tmp_path / "a.js").write_text("1")
    handler = partial(Handler, directory=tmp_path)
    with Server(("127.0.0.1", 0), handler) as server:
        yield server


def test_scripts_and_wrong_addresses(server, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # Windows
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}"
    with urlopen(f"{site}/a.js") as script:
        assert script.headers["Content-Type"] == "text/javascript"
    with pytest.raises(HTTPError, match="404") as lost:
        urlopen(f"{site}/no/such/page.html")
    assert lost.value.read() == b"Lost"
    server.shutdown()


def test_a_class_can_connect_before_any_is_answered(server):
    with ExitStack() as stack:
        for _ in range(120):  # A full queue would leave one to time out.
            address = server.server_address
            stack.enter_context(socket.create_connection(address, timeout=10))
