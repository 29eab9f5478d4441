"""What a set-up keeps of a chapter, and what it leaves out."""

import pytest

from bookbuild.labs.statements import source_of, statements
from bookbuild.labs.tracing import Trace

# Lines that end in "#" are those that `x` needs. A blank line ends a cell.
PROGRAMS = {
    "rebound": "x = 1\nx = 2 #\nprint(x)",
    "rebound after use": "a = 1 #\nx = a #\na = 2",
    "updated": "x = 1 #\nx += 1 #\nx = x * 2 #",
    "item set": "x = {} #\nk = 1 #\nx[k] = 2 #\ny = x[k]",
    "method": "x = [] #\nx.append(1) #\nn = x.count(1)",
    "changed before rebinding": "x = []\nx.append(1)\nx = [] #",
    "trained": "x = new() #\nh = train(x, A, b) #\nscore(x, A, b)",
    "loaded": "x = new() #\nnn.utils.load(1, x.parameters()) #",
    "each trained": "x = [new()] #\nfor m in x: fit(m, A, b) #",
    "all trained": "x = [new()] #\nh = [fit(m, A, b) for m in x] #",
    "only drawn": "x = [1] #\nfor ax, m in zip(axes, x): ax.plot(m)",
    "only trained on": "x = load() #\nmodel = fit(x, labels)",
    "late binding": "k = 1\ndef f(): return k #\nk = 2 #\nx = f() #",
    "wanted function": "k = 1\ndef x(): return k #\nk = 2 #",
    "default value": "k = 1 #\ndef x(a=k): return a #\nk = 2",
    "local names": "a = b = 1\ndef x(a): b = a; return b #",
    "comprehension": "a = 1\nb = [2] #\nx = [a for a in b] #",
    "loop variable": "a = 1\nfor a in [2]: x = a #",
    "changed in a call": "x = [] #\ndef f(): x.append(1) #\nf() #",
    "generator": "r = default_rng(0) #\ny = draw(r) #\nx = draw(r) #",
    "seed": "torch.manual_seed(1)\n\ntorch.manual_seed(0) #\nx = new() #",
    "module": "import torch #\ntorch.save(1)\nx = torch.ones(1) #",
}


def traced(text):
    program = [
        statement
        for index, cell in enumerate(text.split("\n\n"))
        for statement in statements(cell, index)
    ]
    return source_of(Trace(program).giving(["x"]))


@pytest.mark.parametrize("name", PROGRAMS)
def test_only_what_is_needed_is_kept(name):
    def lines(text):
        return [line.strip(" #") for line in text.splitlines() if line]

    marked = [line for line in PROGRAMS[name].split("\n") if "#" in line]
    assert lines(traced(PROGRAMS[name])) == lines("\n".join(marked))


def test_an_import_keeps_only_the_names_that_are_used():
    text = "import tensorflow\nfrom a import b, c as d, e\n# Why.\nx = b(d)"
    assert traced(text) == "from a import b, c as d\n\n# Why.\nx = b(d)"
