"""What the host sends again, as a reader goes from page to page."""

import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.hosting import hosted
from bookbuild.browser.runtime import listing
from editions.test_editors import RIGHT, visit
from editions.test_playground import press

KEPT = """async () => {
  const urls = [];
  for (const name of await caches.keys()) {
    const requests = await (await caches.open(name)).keys();
    urls.push(...requests.map((request) => request.url));
  }
  return urls;
}"""
EDITION = "import edition; print(edition.NUMBER)"


@pytest.fixture
def tab(browser):
    """A page with no routes, which would turn off the HTTP cache."""
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def copy(build, tmp_path):
    """A site of the test's own, without its figures."""
    for name in "book", "_static":
        shutil.copytree(build / "html" / name, tmp_path / name)
    return tmp_path


def runtime_sent(host):
    """The runtime's files that were sent since the last call."""
    names = {file.name for file in host.sent if file.parent.name == "python"}
    host.sent.clear()
    of_the_page = ("exercises.", "playground.", "runtime.json")
    return {name for name in names if not name.startswith(of_the_page)}


def publish(site, number):
    """As a new build does, change a wheel under the same name."""
    folder = site / "_static/python"
    wheel = folder / "edition.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("edition.py", f"NUMBER = {number}")
    manifest = json.loads((folder / "runtime.json").read_text())
    others = [f for f in manifest["files"] if f["name"] != wheel.name]
    manifest["files"] = [*others, listing(wheel)]
    (folder / "runtime.json").write_text(json.dumps(manifest))
    return manifest


# A host that says nothing, GitHub Pages, and one that asks for a check.
@pytest.mark.parametrize("header", [None, "max-age=600", "no-cache"])
def test_only_what_a_build_changed_is_downloaded_again(tab, copy, header):
    publish(copy, 1)
    with hosted(copy, header) as host:
        box = visit(tab, host.address).open()
        box.check(EDITION)
        expect(box.output).to_have_text("1")
        assert {"pyodide.asm.wasm", "editor.js"} < runtime_sent(host)

        tab.goto(f"{host.address}book/playground.html")
        press(tab, "Step")
        expect(tab.locator(".count")).to_have_text("Step 1")
        assert runtime_sent(host) == set()

        manifest = publish(copy, 2)
        box = visit(tab, host.address).open()
        box.check(EDITION)
        expect(box.output).to_have_text("2")
        assert runtime_sent(host) == {"edition.whl"}
        assert sorted(tab.evaluate(KEPT)) == sorted(
            f"{host.address}_static/python/{file['url']}"
            for file in [manifest["editor"], *manifest["files"]]
        )


def test_a_file_from_another_build_is_neither_run_nor_kept(tab, copy):
    manifest = publish(copy, 1)
    publish(copy, 2)  # The same size, under the first one's list.
    (copy / "_static/python/runtime.json").write_text(json.dumps(manifest))
    with hosted(copy) as host:
        box = visit(tab, host.address).open()
        expect(box.verdict).to_contain_text("edition.whl arrived damaged")
        assert not any("edition.whl" in url for url in tab.evaluate(KEPT))
        publish(copy, 2)
        box.check(EDITION)
        expect(box.output).to_have_text("2")


@pytest.mark.parametrize(
    "script",
    [
        # As on a plain HTTP host.
        "delete window.caches; delete Crypto.prototype.subtle",
        "caches.open = () => Promise.reject(new DOMException('blocked'))",
        "Cache.prototype.put = () => Promise.reject(new DOMException('full'))",
    ],
)
def test_python_runs_where_nothing_can_be_kept(page, site, script):
    page.add_init_script(script)
    assert visit(page, site).open().check(RIGHT) == "Correct."
