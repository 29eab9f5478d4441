"""Let wide tables wrap their text, and long ones break across pages."""

import re

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

LINE = 88  # characters that fit across the page, in the type of a table
GAP = 3  # characters between two columns
SHORT = 10  # rows that are worth keeping on one page
SHORT_WRAPPED = 6  # the same, if their text wraps


def printed_words(cell: nodes.Node) -> list[int]:
    """Roughly how many characters wide each unbreakable piece prints."""
    widths = []
    for text in cell.findall(nodes.Text):
        if isinstance(text.parent, nodes.math):
            symbols = re.sub(r"\\(math|operator|text)\w*|[{}_^ ]", "", text)
            length = len(re.sub(r"\\[A-Za-z]+", "x", symbols))
            widths.append(min(length, LINE // 4))
        elif isinstance(text.parent, nodes.literal):
            widths += [round(1.1 * len(word)) for word in text.split()]
        else:
            widths += [len(word) for word in text.split()]
    return widths or [0]


def column_widths(columns: list[list[list[int]]]) -> list[int] | None:
    """Shares of the line, or None if the table fits without wrapping.

    The widest columns wrap first, and none gets less than its longest word
    needs when its letters are wide or bold.
    """
    least = [GAP + round(1.25 * max(map(max, cells))) for cells in columns]
    most = [GAP + max(sum(c) + len(c) for c in cells) for cells in columns]
    if sum(most) <= LINE:
        return None
    for limit in range(LINE, 0, -1):
        widths = [
            max(low, min(high, limit))
            for low, high in zip(least, most, strict=True)
        ]
        if sum(widths) <= LINE:
            break
    return widths


class FitTables(SphinxPostTransform):
    """Give each table the classes and widths that Sphinx's writer reads."""

    builders = ("latex",)
    default_priority = 710

    def run(self, **kwargs: object) -> None:
        """Measure every table."""
        for table in self.document.findall(nodes.table):
            rows = [
                [printed_words(cell) for cell in row.children]
                for row in table.findall(nodes.row)
            ]
            widths = column_widths([list(c) for c in zip(*rows, strict=True)])
            if widths:
                table["classes"].append("colwidths-given")
                specs = table.findall(nodes.colspec)
                for spec, width in zip(specs, widths, strict=True):
                    spec["colwidth"] = width
            # An empty paragraph would make its row a line taller.
            for paragraph in list(table.findall(nodes.paragraph)):
                if not paragraph.children:
                    paragraph.parent.remove(paragraph)
            if len(rows) > (SHORT_WRAPPED if widths else SHORT):
                table["classes"].append("longtable")
