"""A short script that repeats a playground run on the reader's computer."""

import re
import textwrap
from collections import defaultdict

from classifiers.playground.problems import HELD_OUT, TEST_SIZE, clusters
from classifiers.playground.run import Run
from classifiers.playground.settings import Settings, describe

IMPORT = re.compile(r"^from (\S+) import (.+)\n", re.MULTILINE)
UNSTABLE = """\
# This run is unstable: it magnifies rounding differences between computers,
# so this script may print other accuracies than the playground shows."""


def script(run: Run) -> str:
    """Python that takes the run's steps again, then scores and plots it."""
    s = run.settings
    learning = run.model.lines(run.step)
    if run.state == "empty":
        return learning
    body = "\n\n".join([data_lines(run), learning, report_lines(s)])
    when = f" at step {run.step}" if run.model.axis() else ""
    heading = textwrap.fill(
        f"The playground's run{when}: {describe(s)}. "
        'To install the package, see the appendix "Running the code".',
        width=79,
        initial_indent="# ",
        subsequent_indent="# ",
    )
    if run.unstable:
        heading += f"\n{UNSTABLE}"
    libraries = "import matplotlib.pyplot as plt\nimport numpy as np"
    return "\n\n".join([heading, libraries, imports_first(body)]) + "\n"


def imports_first(body: str) -> str:
    """The lines, with the imports of each part merged at the top."""
    names = defaultdict(set)
    for module, name in IMPORT.findall(body):
        names[module].add(name)
    imports = [
        f"from {module} import {', '.join(sorted(names[module]))}\n"
        for module in sorted(names, key=lambda m: ("classifiers" in m, m))
    ]
    return "".join(imports) + "\n" + IMPORT.sub("", body)


def data_lines(run: Run) -> str:
    """Lines that leave X and labels, and the test set, ready to use."""
    s = run.settings
    if s.data == "drawn":
        X, labels = run.problem.sets["training"]
        return f"X = {array(X.tolist())}\nlabels = {array(labels.tolist())}"
    if s.data == "penguins":
        lines = [
            "from classifiers.penguins import load_penguins",
            "X, labels = load_penguins()",
            f"kept = labels < {s.classes}",
            "(X, labels), (X_test, labels_test) = datasets.split(",
            f"    X[kept], labels[kept], held_out={HELD_OUT}, seed={s.seed}",
            ")",
        ]
    else:
        lines, draw = [], f"datasets.{s.data}"
        options = f"noise={s.noise}, "
        if s.data == "clusters":
            source = clusters(s)
            lines = [
                f"centers = {array(source.centers.tolist())}",
                f"spread = {source.spread}",
                "source = datasets.GaussianClusters(centers, spread)",
            ]
            draw, options = "source.sample", ""
        elif s.data != "xor":
            options = f"classes={s.classes}, {options}"
        lines += [
            f"X, labels = {draw}({s.size}, {options}seed={s.seed})",
            f"X_test, labels_test = {draw}"
            f"({TEST_SIZE}, {options}seed={s.seed + 1})",
        ]
    lines += [
        "from classifiers import datasets",
        "from classifiers.scaling import Standardizer",
        "scale = Standardizer.fit(X)",
        "X, X_test = scale(X), scale(X_test)",
    ]
    return "\n".join(lines)


def array(values: list) -> str:
    """The call that makes an array, over several lines if it is long."""
    if len(text := repr(values)) < 58:
        return f"np.array({text})"
    rows = textwrap.indent(textwrap.fill(text, width=75), "    ")
    return f"np.array(\n{rows}\n)"


def report_lines(settings: Settings) -> str:
    """Lines that print the accuracy and draw the regions."""
    lines = [
        "from classifiers import plots",
        "from classifiers.metrics import accuracy",
        'print(f"training accuracy {accuracy(classify(X), labels):.1%}")',
    ]
    if settings.data != "drawn":
        lines.append(
            'print(f"test accuracy '
            '{accuracy(classify(X_test), labels_test):.1%}")'
        )
    lines += [
        "plots.regions(classify, plots.scatter(X, labels))",
        "plt.show()",
    ]
    return "\n".join(lines)
