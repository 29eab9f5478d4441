"""Tell a listing, which is printed from a file, from other code."""

from pathlib import Path

from docutils import nodes


def listed_file(node: nodes.literal_block) -> str:
    """Such as "classifiers/losses.py"; empty unless ``node`` is a listing."""
    parts = Path(node.get("source", "")).parts
    if "code" not in parts:
        return "".join(parts[-1:])
    return "/".join(parts[len(parts) - parts[::-1].index("code") :])
