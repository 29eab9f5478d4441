"""Arrange the pages as a book: preface, parts, and solutions at the back."""

import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.texescape import escape

from bookbuild.course.choosing import whole_book
from bookbuild.markup.exercise_nodes import (
    Answer,
    Folded,
    Hint,
    Solution,
    Task,
)
from bookbuild.markup.glossary import entries

# Hints stand apart, so that looking one up does not reveal its solution.
BACK_CHAPTERS: dict[str, tuple[type[Folded], ...]] = {
    "Hints": (Hint,),
    "Answers and solutions": (Answer, Solution),
}


def latex(code: str) -> nodes.raw:
    """A line of LaTeX."""
    return nodes.raw("", f"\n{code}\n", format="latex")


def count_from(counter: str, number: int | None) -> nodes.raw:
    """Give the next part or chapter the number it has in the whole book."""
    return latex(rf"\setcounter{{{counter}}}{{\numexpr {number} - 1\relax}}")


def section(title: str, *body: nodes.Node) -> nodes.section:
    """A section, whose rank follows from where it is put."""
    return nodes.section("", nodes.title(text=title), *body)


def take_folds(
    page: addnodes.start_of_file, kinds: tuple[type[Folded], ...]
) -> list[Folded]:
    """Cut folds out of a page. Each and its task remember the other."""
    folds = [fold for fold in page.findall(Folded) if isinstance(fold, kinds)]
    for fold in folds:
        task = fold.parent
        assert isinstance(task, Task)
        task.remove(fold)
        task.setdefault("folds", []).append(fold.summary)
        fold["task"] = task
    return folds


class ArrangeForPaper(SphinxPostTransform):
    """Rebuild the one tree that holds the whole book."""

    builders = ("latex",)
    # After links and footnotes are settled; before Sphinx moves citations.
    default_priority = 700

    def run(self, **kwargs: object) -> None:
        """Put the front matter, the parts and the back matter in order."""
        pages = {
            page["docname"]: page
            for page in self.document.findall(addnodes.start_of_file)
        }
        for page in pages.values():
            page.parent.remove(page)
        preface = self.document.next_node(nodes.section)
        preface.replace(preface[0], nodes.title(text="Preface"))

        # The writer takes the outermost section for the title page.
        book = section(self.config.project, preface, latex(r"\bookbody"))
        places = whole_book(Path(self.env.srcdir))
        for part in self.config.external_site_map.root.subtrees:
            if part.numbered:
                book += count_from("part", places[part.files()[0]].part)
            if part.caption:
                kind = "part" if part.numbered else "unnumberedpart"
                book += latex(rf"\{kind}{{{escape(part.caption)}}}")
            book += latex(r"\numbered" if part.numbered else r"\unnumbered")
            for name in filter(pages.__contains__, part.files()):
                if part.numbered:
                    book += count_from("chapter", places[name].chapter)
                book += pages[name]

        bibliography = [
            page for page in pages.values() if page.next_node(nodes.citation)
        ]
        for page in bibliography:
            book.remove(page)
        preface += self.abbreviations()
        book += latex(r"\bookback")
        book.extend(self.back_chapters(list(pages.values())) + bibliography)
        self.document[:] = [book]
        self.list_citations()

    def abbreviations(self) -> addnodes.index:
        """Entries such as "PCA, see principal component analysis"."""
        return addnodes.index(
            entries=[
                ("see", f"{spelling}; {entry.term}", "", "", None)
                for entry in entries(self.env)
                for spelling in entry.spellings[1:]
                if re.search("[A-Z]{2}", spelling)
            ]
        )

    def back_chapters(
        self, pages: list[addnodes.start_of_file]
    ) -> list[nodes.Element]:
        """The chapters of hints and of solutions, in the book's order."""
        chapters: list[nodes.Element] = []
        for title, kinds in BACK_CHAPTERS.items():
            chapter = section(title)
            for page in pages:
                if folds := take_folds(page, kinds):
                    heading = page.next_node(nodes.title).deepcopy()
                    # Labels and links are relative to the enclosing file.
                    chapter += addnodes.start_of_file(
                        "",
                        nodes.section("", heading, *folds),
                        docname=page["docname"],
                    )
            if len(chapter) > 1:
                chapters.append(chapter)
        return chapters

    def list_citations(self) -> None:
        """Keep the bibliography on its page, without Sphinx's labels."""
        for citation in list(self.document.findall(nodes.citation)):
            anchor = f"cite.{citation['docname']}:{citation['ids'][0]}"
            citation.parent.replace(
                citation,
                [
                    latex(rf"\begin{{bookreference}}{{{anchor}}}"),
                    *citation.children[1:],
                    latex(r"\end{bookreference}"),
                ],
            )
