"""The site keeps to the licenses of what it holds."""

import json
import re
import subprocess

import pytest
from fontTools.ttLib import TTFont

from bookbuild.support.files import CODE, ROOT
from editions.contents import article


@pytest.fixture(scope="module")
def notices(build):
    entries = article(build, "credits").select("details")
    return {entry.summary.text: entry.pre.text for entry in entries}


def test_every_package_in_the_bundled_scripts_is_credited(notices, tmp_path):
    scripts = sorted(CODE.glob("bookbuild/browser/*/*.js"))
    command = ["npx", "esbuild", *scripts, "--bundle", "--format=esm"]
    command += [f"--outdir={tmp_path}", f"--metafile={tmp_path}/meta.json"]
    subprocess.run(command, cwd=ROOT, check=True)
    inputs = " ".join(
        json.loads((tmp_path / "meta.json").read_bytes())["inputs"]
    )
    bundled = set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", inputs))
    assert {"@codemirror/view", "@lezer/python", "d3-contour"} <= bundled
    assert bundled <= {name.split()[0] for name in notices}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Pyodide", "Mozilla Public License Version 2.0"),
        ("CPython", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("numpy", "NumPy Developers"),
        ("@codemirror/view", "Marijn Haverbeke"),
        ("d3-contour", "Mike Bostock"),
        ("matplotlib", "Bitstream"),
        ("KaTeX fonts", "SIL OPEN FONT LICENSE"),
    ],
)
def test_a_notice_has_its_license(notices, name, words):
    (notice,) = [notices[key] for key in notices if key.startswith(name)]
    assert words in notice
    assert "(c) <year>" not in notice


def test_a_cut_down_font_keeps_its_notice_and_not_its_reserved_name(build):
    static = build / "html" / "_static"
    fonts = [*static.glob("fonts/BookMath*"), *static.glob("**/fa-*.woff2")]
    assert len(fonts) > 20
    assert not list(static.rglob("KaTeX*"))
    for path in fonts:
        names = TTFont(path)["name"]
        assert "Copyright" in names.getDebugName(0)
        for field in 1, 3, 4, 6:
            assert not re.search("KaTeX|Awesome", names.getDebugName(field))
