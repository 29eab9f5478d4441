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
from bookbuild.support.upstream import require

THEME = Path(theme_file).parent / "theme" / "pydata_sphinx_theme" / "static"
THEME_SHEET = Path("styles", "pydata-sphinx-theme.css")
ICON_FONTS = Path("vendor", "fontawesome", "webfonts")
TEXT_FACES = {
    "source-serif-4": ["400-normal", "400-italic", "600-normal"],
    "source-sans-3": ["400-normal", "600-normal"],
    "source-code-pro": ["400-normal"],
}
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


def cut_down(source: Path, folder: Path, characters: set[str]) -> None:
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
        subset.save_font(
            font, folder / f"{rename(source.stem)}.woff2", options
        )


def write_text_fonts(static: Path) -> None:
    """Copy, unchanged, the faces that ``text.css`` declares."""
    for family, faces in TEXT_FACES.items():
        for face in faces:
            name = f"{family}-latin-{face}.woff2"
            source = node_modules() / "@fontsource" / family / "files" / name
            shutil.copyfile(source, static / "fonts" / name)


def write_math_fonts(static: Path, pages: str) -> None:
    """Write KaTeX's fonts, and the style sheet that names them."""
    katex = node_modules() / "katex" / "dist"
    css = (katex / "katex.min.css").read_text("utf-8")
    (static / "katex.css").write_text(rename(css), "utf-8")
    fonts = list(katex.glob("fonts/KaTeX_*.ttf"))
    require(fonts, "KaTeX", "its fonts should be dist/fonts/KaTeX_*.ttf")
    # The pages spell these four as entities.
    characters = set(pages) | set("<>&'")
    for font in fonts:
        cut_down(font, static / "fonts", characters)


def write_icon_fonts(static: Path, pages: str) -> None:
    """Keep the icons that pages name by class, or the theme's CSS draws."""
    css = (THEME / THEME_SHEET).read_text("utf-8")
    named = set(re.findall(r"fa-[\w-]+", pages))

    def if_named(rule: re.Match[str]) -> str:
        is_named = named.intersection(re.findall(r"fa-[\w-]+", rule[1]))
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
    for font in fonts:
        cut_down(font, static / ICON_FONTS, icons | set(css))


def write_fonts(app: Sphinx, error: Exception | None) -> None:
    """Write the fonts for text, math and icons, once the pages exist."""
    if error or app.builder.format != "html":
        return
    static = app.outdir / "_static"
    shutil.rmtree(static / "fonts", ignore_errors=True)
    (static / "fonts").mkdir(parents=True)
    pages = "".join(p.read_text("utf-8") for p in app.outdir.rglob("*.html"))
    write_text_fonts(static)
    write_math_fonts(static, pages)
    write_icon_fonts(static, pages)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Link KaTeX's style sheet, and write the fonts after each build."""
    app.add_css_file("katex.css")
    app.connect("build-finished", write_fonts)
    return {"parallel_read_safe": True}
