"""Each ratio in the tables of training times divides the right two times."""

from benchmarks.more_classifiers import Comparison
from benchmarks.peers import Workload
from benchmarks.training import Timings


def test_pytorch_faces_its_own_loop_and_the_others_face_the_best_peer():
    ours = {"numpy": 3, "estimator": 4, "tensorflow": 2, "torch": 10}
    others = {"scikit-learn": 6, "Keras": 20, "PyTorch": 9, "products": 2.5}
    work = Workload((2, 4), rows=400, batch=100, epochs=1)
    line = Timings(work, {"tensorflow": 7}, ours | others)
    assert list(line.cells().values()) == [
        "2-4",
        "400; 100; 1",
        "scikit-learn, 6 s",
        *("2.00", "1.50", "3.00 (7.0 s)", "0.90", "1.20"),
    ]


def test_a_comparison_uses_its_own_peer_at_each_size():
    small = {"ours": 0.002, "A": 0.001, "B": 0.004}
    large = {"ours": 2.0, "A": 8.0, "B": 0.5}
    _, _, *figures = Comparison("Trees", "B", small, large).cells().values()
    assert figures == ["2 ms", "2.00", "2,000 ms", "0.25"]
