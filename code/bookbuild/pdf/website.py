"""Leave out the pages whose front matter says ``website_only: true``."""

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from bookbuild.settings.addresses import addresses

WHERE = "on the website"  # said once in a paragraph


class LeaveToWebsite(SphinxPostTransform):
    """Cut those pages, and say where each link to one of them leads."""

    builders = ("latex",)
    default_priority = 690  # after links are settled; before ArrangeForPaper

    def run(self, **kwargs: object) -> None:
        """A link leads to the public site, or becomes plain text."""
        for page in list(self.document.findall(addnodes.start_of_file)):
            if self.is_left_out(page["docname"]):
                page.parent.remove(page)
        site = addresses(self.config).site
        for link in list(self.document.findall(nodes.reference)):
            # For LaTeX, Sphinx writes a link as %page#label.
            page, _, label = link.get("refuri", "").partition("#")
            if page.startswith("%") and self.is_left_out(page[1:]):
                link["refuri"] = site and f"{site}{page[1:]}.html#{label}"
                if WHERE not in link.parent.astext().lower():
                    after = link.parent.index(link) + 1
                    link.parent.insert(after, nodes.Text(f" ({WHERE})"))

    def is_left_out(self, docname: str) -> bool:
        """MyST keeps the value as text, and myst-nb as it is."""
        return str(self.env.metadata[docname].get("website_only")) == "True"
