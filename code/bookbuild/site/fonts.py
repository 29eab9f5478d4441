"""Put the site's fonts beside it, cut down to the characters that it uses."""

import logging
import re
import shutil
from pathlib import Path

from fontTools import subset
from pydata_sphinx_theme import __file__ as theme_file
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.support.npm import node_modules
from bookbuild.support.staleness import Record, fingerprint
from bookbuild.support.upstream import require

THEME = Path(theme_file).parent / "theme" / "pydata_sphinx_theme" / "static"
THEME_SHEET = Path("styles", "pydata-sphinx-theme.css")
ICON_FONTS = Path("vendor", "fontawesome", "webfonts")
TEXT_FACES = {
    "source-serif-4": ["400-normal", "400-italic", "600-normal"],
    "source-sans-3": ["400-normal", "600-normal"],
    "source-code-pro": ["400-normal"],
}
ICON_CLASS = re.compile(r"fa-[\w-]+")
ICON_RULE = re.compile(r'((?:\.fa-[\w-]+:before,?)+)\{content:"\\(\w+)"\}')

# The Open Font License forbids a changed font to keep its reserved name.
NEW_NAMES = {"KaTeX_": "BookMath_", r"Font ?Awesome(?=\\? ?6)": "BookIcons"}
NOTICES = {0, 13, 14}  # in a font's table of names: its copyright and license

# KaTeX's fonts have odd dates, and fontTools would remark on each of them.
logging.getLogger("fontTools").setLevel(logging.ERROR)


def rename(text: str) -> str:
    """A font's name, or a style sheet, without the reserved names."""
    for reserved, new in NEW_NAMES.items():
        text = re.sub(reserved, new, text)
    return text


def cut_down(source: Path, target: Path, characters: set[str]) -> None:
    """Write a renamed WOFF2 font with only these characters, unhinted."""
    options = subset.Options(flavor="woff2", hinting=False)
    options.name_IDs = [1, 2, 3, 4, 6, *NOTICES]
    with subset.load_font(source, options) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text="".join(characters))
        subsetter.subset(font)
        for name in font["name"].names:
            if name.nameID not in NOTICES:
                name.string = rename(str(name))
        subset.save_font(font, target, options)


def write_cut_down(
    fonts: list[Path], characters: set[str], kept: Path, folder: Path
) -> None:
    """Put the fonts into a folder, by way of `kept`, which saves the work."""
    files = {font: kept / f"{rename(font.stem)}.woff2" for font in fonts}
    record = Record(kept / "sources.json")
    inputs = fingerprint(*sorted(fonts), sorted(characters), Path(__file__))
    wanted = {"fonts": inputs}
    if record.stale(wanted) or not all(map(Path.exists, files.values())):
        shutil.rmtree(kept, ignore_errors=True)
        kept.mkdir(parents=True)
        for font, file in files.items():
            cut_down(font, file, characters)
        record.write(wanted)
    for file in files.values():
        shutil.copy(file, folder)


def what_pages_use(app: Sphinx) -> tuple[set[str], set[str]]:
    """The site's characters and icon classes. Each page is read once."""
    record = Record(app.doctreedir / "site-characters.json")
    known, pages = record.read(), {}
    for page in app.outdir.rglob("*.html"):
        key = fingerprint(str(page), page.stat().st_mtime_ns)
        if key not in known:
            text = page.read_text("utf-8")
            known[key] = "".join(set(text)), ICON_CLASS.findall(text)
        pages[key] = known[key]
    record.write(pages)
    characters, icons = zip(*pages.values(), strict=True)
    return set().union(*characters), set().union(*icons)


def write_text_fonts(static: Path) -> None:
    """Copy, unchanged, the faces that ``text.css`` declares."""
    for family, faces in TEXT_FACES.items():
        for face in faces:
            name = f"{family}-latin-{face}.woff2"
            source = node_modules() / "@fontsource" / family / "files" / name
            shutil.copyfile(source, static / "fonts" / name)


def write_math_fonts(static: Path, kept: Path, characters: set[str]) -> None:
    """Write KaTeX's fonts, and the style sheet that names them."""
    katex = node_modules() / "katex" / "dist"
    css = (katex / "katex.min.css").read_text("utf-8")
    (static / "katex.css").write_text(rename(css), "utf-8")
    fonts = list(katex.glob("fonts/KaTeX_*.ttf"))
    require(fonts, "KaTeX", "its fonts should be dist/fonts/KaTeX_*.ttf")
    # The pages spell these four as entities.
    write_cut_down(fonts, characters | set("<>&'"), kept, static / "fonts")


def write_icon_fonts(static: Path, kept: Path, named: set[str]) -> None:
    """Keep the icons that pages name by class, or the theme's CSS draws."""
    css = (THEME / THEME_SHEET).read_text("utf-8")

    def if_named(rule: re.Match[str]) -> str:
        is_named = named.intersection(ICON_CLASS.findall(rule[1]))
        return rule[0] if is_named else ""

    css = ICON_RULE.sub(if_named, css)
    icons = {chr(int(code, 16)) for _, code in ICON_RULE.findall(css)}
    fonts = list((THEME / ICON_FONTS).glob("*.ttf"))
    require(
        icons and fonts and rename(css) != css,
        "pydata-sphinx-theme",
        "it should draw its icons with Font Awesome 6, from TTF files",
    )
    (static / THEME_SHEET).write_text(rename(css), "utf-8")
    write_cut_down(fonts, icons | set(css), kept, static / ICON_FONTS)


def write_fonts(app: Sphinx, error: Exception | None) -> None:
    """Write the fonts for text, math and icons, once the pages exist."""
    if error or app.builder.format != "html":
        return
    static = app.outdir / "_static"
    shutil.rmtree(static / "fonts", ignore_errors=True)
    (static / "fonts").mkdir(parents=True)
    characters, icons = what_pages_use(app)
    kept = Path(app.doctreedir).parent / "fonts"
    write_text_fonts(static)
    write_math_fonts(static, kept / "math", characters)
    write_icon_fonts(static, kept / "icons", icons)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Link KaTeX's style sheet, and write the fonts after each build."""
    app.add_css_file("katex.css")
    app.connect("build-finished", write_fonts)
    return {"parallel_read_safe": True}
