import base64
import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from classifiers.commands import fit, main
from classifiers.tables import fitting
from small_tables import birds, save

ODD_LABELS = ("=1+1", "<script>x</script>", r"$\oops$ 鳥", "bell\a")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, birds())
    save(tmp_path, birds(6, seed=1), "new.csv")


def run(line):
    return main(["fit", *line.split()])


def test_json_and_predictions(capsys):
    assert (
        run(
            "birds.csv --target 4 --drop island --json "
            "--predict new.csv --out out.csv"
        )
        == 0
    )
    printed = capsys.readouterr()
    found = json.loads(printed.out)
    assert found["rows"] == 45 and found["baseline"] == pytest.approx(1 / 3)
    assert found["classes"] == ["Adélie", "Chinstrap", "Gentoo"]
    right = sum(found["confusion"][m][m] for m in range(3))
    assert found["accuracy"] == pytest.approx(right / 45) and right > 30
    assert list(found["left_out"]) == ["island"] and not printed.err

    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[:4] for row in rows] == birds(6, seed=1)
    assert rows[0][4:] == ["prediction", "probability"]
    assert sum(row[3] == row[4] for row in rows) >= 4


def test_a_saved_model_writes_what_fit_does(capsys):
    line = "birds.csv --target 4 --group island --predict new.csv --out a.csv"
    assert run(f"{line} --save model.json") == 0
    assert "Rows with the same 'island'" in capsys.readouterr().out
    Path("birds.csv").unlink()
    assert main(["predict", "model.json", "new.csv", "--out", "b.csv"]) == 0
    assert Path("b.csv").read_bytes() == Path("a.csv").read_bytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("birds.csv new.csv --out o.csv", "birds.csv: this is not a model"),
        ("absent.json new.csv --out o.csv", "absent.json: No such file"),
        ("birds.csv new.csv --out birds.csv", "overwrite"),
        ("birds.csv new.csv --out o.xlsx", "writes CSV"),
    ],
)
def test_predict_refuses_in_one_line(capsys, line, message):
    assert main(["predict", *line.split()]) == 1
    out, err = capsys.readouterr()
    assert message in err and err.count("\n") == 1 and not out


def test_names_and_labels_stay_text(tmp_path, capsys):
    rows = birds(classes=ODD_LABELS)
    rows[0][0] = "<img src=x>\x1b[2J"
    save(tmp_path, rows)
    assert (
        run(
            "birds.csv --target species --report page.html "
            "--predict birds.csv --out out.csv"
        )
        == 0
    )
    printed = capsys.readouterr().out
    assert printed.replace("\n", "").isprintable() and "=1+1" in printed

    page = Path("page.html").read_text("utf-8")
    assert "<script" not in page and "<img src=x" not in page
    assert "&lt;script&gt;" in page
    addresses = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert all(address.startswith("data:") for address in addresses)
    plots = [base64.b64decode(a.partition(",")[2]) for a in addresses[1:]]
    words = {
        t for svg in plots for t in ElementTree.fromstring(svg).itertext()
    }
    assert len(plots) == 3 and r"$\oops$ 鳥" in words

    written = Path("out.csv").read_text("utf-8")
    assert ",'=1+1,'=1+1," in written and ",=" not in written


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("birds.csv", "--target: 1 'bill_mm', 2 'mass_g', 3 'island'"),
        ("absent.csv --target 4", "absent.csv: No such file"),
        (". --target 4", "classifiers: ."),
        ("birds.csv --target 1", "continuous"),
        ("birds.csv --target 4 --drop wing", "no column 'wing'"),
        ("birds.csv --target 4 --drop 4", "is the target"),
        ("birds.csv --target 4 --encoding runes", "not runes text"),
        ("birds.csv --target 4 --seed -1", "--seed"),
        ("birds.csv --target 4 --jobs 0", "--jobs"),
        ("birds.csv --target 4 --group 4", "is the target"),
        ("birds.csv --target 4 --group nest", "no column 'nest'"),
        ("birds.csv --target 4 --time island", "should hold times"),
        ("birds.csv --target 4 --group 3 --random-folds", "cannot go with"),
        ("birds.csv --target 4 --save birds.csv", "overwrite"),
        ("birds.csv --target 4 --save new.csv", "writes a model"),
        ("birds.csv --target 4 --predict new.csv", "go together"),
        ("birds.csv --target 4 --report birds.csv", "overwrite"),
        ("birds.csv --target 4 --report new.csv", "writes HTML"),
        ("birds.csv --target 4 --report no/page.html", "no folder"),
        ("birds.csv --target 4 --report .", "not a plain file"),
        ("birds.csv --target 4 --predict new.csv --out new.csv", "overwrite"),
        ("birds.csv --target 4 --predict new.csv --out a.xlsx", "writes CSV"),
        ("birds.csv --target 4 --predict absent.csv --out o.csv", "absent"),
        (
            "birds.csv --target 4 --predict new.csv --out o.csv "
            "--predict-header 99",
            "new.csv: --predict-header names line 99",
        ),
        (
            "birds.csv --target 4 --predict new.csv --out a.html "
            "--report ./a.html",
            "two outputs",
        ),
    ],
)
def test_refusals_are_one_line_before_training(
    tmp_path, monkeypatch, capsys, line, message
):
    monkeypatch.setattr(fitting, "evaluate", lambda *_: pytest.fail("trained"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run(line) == 1
    out, err = capsys.readouterr()
    assert message in err and err.count("\n") == 1 and not out
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_link_to_an_input_is_not_overwritten(capsys, link):
    link(Path("out.csv"), "birds.csv")
    assert run("birds.csv --target 4 --predict new.csv --out out.csv") == 1
    assert "would overwrite the input birds.csv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [("--help", 0, "--target"), ("birds.csv", 1, 'pip install ".[tables]"')],
)
def test_without_any_library(arguments, status, message):
    source = str(Path(fit.__file__).parents[2])
    code = (
        f"import sys; sys.path.insert(0, {source!r}); "
        "from classifiers.commands import main; sys.exit(main())"
    )
    done = subprocess.run(  # -S hides all installed packages.
        [sys.executable, "-S", "-c", code, "fit", arguments],
        capture_output=True,
        text=True,
    )
    assert done.returncode == status and done.stderr.count("\n") == status
    assert message in done.stdout + done.stderr


def test_report_credits_the_estimate_to_the_models_that_made_it(capsys):
    assert run("birds.csv --target 4 --json --report page.html") == 0
    choices = json.loads(capsys.readouterr().out)["choices"]
    page = " ".join(Path("page.html").read_text("utf-8").split())
    listed = "; ".join(f"{name} for {n}" for name, n in choices.items())
    assert f"without looking at that fold ({listed})" in page
    headline = re.search('<p class="result">(.*?)</p>', page)[1]
    assert not any(name in headline for name in choices)
