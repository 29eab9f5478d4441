"""The rules between the parts of the code, read from its imports."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

CODE = Path(__file__).parent.parent / "code"
PACKAGE = CODE / "classifiers"
#: The modules at the top of the package that need more than NumPy.
NOT_CORE = {
    "addresses",
    "bag_of_words",
    "estimators",
    "library_models",
    "pictures",
}
CORE = {path.stem for path in PACKAGE.glob("[!_]*.py")} - NOT_CORE


def imports(*paths):
    """Every dotted name that these files import, wherever they do it."""
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                for alias in node.names:
                    yield [*node.module.split("."), alias.name]


@pytest.mark.parametrize("module", sorted(CORE))
def test_the_core_imports_only_numpy_and_itself(module):
    for top, *rest in imports(PACKAGE / f"{module}.py"):
        if top == "classifiers":
            assert rest[0] in CORE
        else:
            assert top in {"numpy", *sys.stdlib_module_names}


def test_importing_the_package_loads_no_library():
    script = "import sys, classifiers; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=CODE, text=True
    )
    heavy = {"torch", "tensorflow", "matplotlib", "sklearn", "pandas"}
    assert not heavy & set(loaded.split())


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        (".", {"bookbuild", "benchmarks"}),
        ("pytorch", {"tensorflow", "keras"}),
        ("tensorflow", {"pytorch", "torch"}),
    ],
)
def test_parts_stay_apart(folder, forbidden):
    for name in imports(*(PACKAGE / folder).rglob("*.py")):
        assert not forbidden & set(name[:2])


def test_the_source_root_does_not_shadow_the_standard_code_module():
    assert not (CODE / "__init__.py").exists()
