"""The numbers of figures, tables, equations and tasks, in every edition."""

from docutils import nodes
from sphinx.environment import BuildEnvironment


def number(
    env: BuildEnvironment, docname: str, kind: str, node: nodes.Element
) -> str:
    """Such as "2.3"; empty if the node has no number of that kind."""
    if "book_number" in node:  # a copy, which has its original's number
        return node["book_number"]
    numbers = env.toc_fignumbers.get(docname, {}).get(kind, {})
    for label in node["ids"]:
        if label in numbers:
            return ".".join(map(str, numbers[label]))
    return ""
