"""The printed edition, from Sphinx's ``latex`` builder.

``website``, ``structure`` and ``tables`` rearrange the book for paper,
``translator`` writes it in the commands of ``textbook.sty``, keeping
together what ``breaks`` says, and ``typesetting`` runs XeLaTeX and reports
what a printer would reject.
"""

import os
import sys
from importlib import metadata
from pathlib import Path
from typing import Any, ClassVar

from pygments import token
from pygments.style import Style
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import texescape
from sphinx.util.typing import ExtensionMetadata

from bookbuild.pdf.structure import ArrangeForPaper
from bookbuild.pdf.tables import FitTables
from bookbuild.pdf.translator import BookTranslator
from bookbuild.pdf.typesetting import NAME, require_tex, typeset
from bookbuild.pdf.website import LeaveToWebsite
from bookbuild.settings.imprint import imprint

CODE_FONTS = [
    "matplotlib/mpl-data/fonts/ttf/DejaVuSansMono.ttf",
    "matplotlib/mpl-data/fonts/ttf/DejaVuSansMono-Bold.ttf",
]


class CodeColors(Style):
    """The site's colors for code, with no bold or italics."""

    styles: ClassVar[dict[Any, str]] = {
        token.Keyword: "#09609a",
        token.Operator.Word: "#09609a",
        token.Name.Function: "#a84500",
        token.Name.Class: "#a84500",
        token.Name.Decorator: "#a84500",
        token.Literal: "#17693f",
        token.String.Doc: "#565e68",
        token.Comment: "#565e68",
    }


def configure(app: Sphinx, config: Config) -> None:
    """Hand the page design to ``textbook.sty``."""
    texescape.init()  # The builder, which would do this, does not exist yet.
    author = texescape.escape(config.author)
    lines = r"\par ".join(map(texescape.escape, imprint(app)))
    config.latex_engine = "xelatex"
    config.latex_documents = [
        (config.root_doc, f"{NAME}.tex", config.project, "", "manual")
    ]
    config.latex_docclass = {"manual": "book"}
    config.latex_additional_files = [
        str(Path(__file__).with_name("textbook.sty")),
        # Matplotlib has the font for code, which not every system does.
        *(
            str(metadata.distribution("matplotlib").locate_file(font))
            for font in CODE_FONTS
        ),
    ]
    config.latex_elements = {
        "pointsize": "11pt",
        "extraclassoptions": "openany",
        "fontpkg": "",
        "fncychap": "",
        "fvset": "",
        "geometry": "",
        "preamble": r"\usepackage{textbook}",
        "maketitle": rf"\booktitlepage{{{author}}}{{{lines}}}",
        "tableofcontents": r"\bookcontents",
    }
    config.latex_table_style = ["booktabs"]
    config.latex_domain_indices = False
    config.latex_show_pagerefs = True
    config.latex_use_xindy = False
    config.pygments_style = f"{__name__}.CodeColors"


def prepare(app: Sphinx) -> None:
    """Get ready for a PDF, before any chapter runs."""
    if app.builder.name == "latex":
        require_tex()
        if sys.platform == "win32":
            # Jupyter Book ends by running a bare make.bat, which Windows
            # would look for in the current folder.
            os.environ["MAKE"] = str(app.outdir / "make.bat")
        # Not in setup: the site's theme installs its own translator only
        # if it finds none registered, for whatever format.
        app.set_translator("latex", BookTranslator)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the steps, in the order in which they run."""
    app.setup_extension("sphinxcontrib.rsvgconverter")
    # After sphinx-external-toc has named the root document.
    app.connect("config-inited", configure, priority=950)
    app.connect("builder-inited", prepare)
    app.add_post_transform(LeaveToWebsite)
    app.add_post_transform(ArrangeForPaper)
    app.add_post_transform(FitTables)
    app.connect("build-finished", typeset, priority=200)
    return {"parallel_read_safe": True}
