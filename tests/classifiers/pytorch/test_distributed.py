"""Two real processes on loopback, against NumPy in one."""

import sys

import numpy as np
import pytest

from classifiers.backpropagation import loss_and_gradient
from classifiers.datasets import spirals
from classifiers.network import new_network
from classifiers.optimizers import SGD
from classifiers.pytorch import launching
from classifiers.pytorch.launching import launch, torchrun
from classifiers.saving import load
from classifiers.training import train

needs_libuv = pytest.mark.skipif(
    sys.platform == "win32", reason="PyTorch for Windows has no libuv"
)
WORKER = """
import sys, numpy as np, torch, torch.distributed as dist
from classifiers.datasets import spirals
from classifiers.network import new_network
from classifiers.pytorch.distributed import join_group, shared_backward
from classifiers.pytorch.network import to_torch

join_group()
X, labels = map(torch.tensor, spirals(10, 3, noise=0.05, seed=0))
model = to_torch(new_network([2, 4, 4, 3]))
model = torch.nn.parallel.DistributedDataParallel(model)
for rows in (10, 7, 1):
    model.zero_grad()
    shared_backward(model, X[:rows], labels[:rows])
    gradient = torch.cat([p.grad.ravel() for p in model.parameters()])
    np.save(f"{sys.argv[1]}/{rows}-{dist.get_rank()}.npy", gradient)
dist.destroy_process_group()
"""


def test_even_uneven_and_empty_shards_give_the_whole_gradient(tmp_path):
    (tmp_path / "worker.py").write_text(WORKER)
    launch(2, str(tmp_path / "worker.py"), str(tmp_path))
    X, labels = spirals(10, 3, noise=0.05, seed=0)
    network = new_network([2, 4, 4, 3])
    for rows in (10, 7, 1):
        _, whole = loss_and_gradient(network, X[:rows], labels[:rows])
        for rank in (0, 1):
            gradient = np.load(tmp_path / f"{rows}-{rank}.npy")
            np.testing.assert_allclose(gradient, whole, rtol=0, atol=1e-12)


@pytest.mark.parametrize(
    "start", [launch, pytest.param(torchrun, marks=needs_libuv)]
)
def test_the_script_ends_with_the_weights_of_one_process(tmp_path, start):
    path = str(tmp_path / "trained.npz")
    start(2, "-m", "classifiers.pytorch.distributed", path)
    network = new_network([2, 16, 3])
    data = spirals(301, 3, noise=0.03, seed=0)
    train(network, *data, SGD(0.1), epochs=5, batch_size=25)
    np.testing.assert_allclose(load(path).theta, network.theta, atol=1e-12)


@needs_libuv
def test_a_failure_shows_its_cause(tmp_path):
    (tmp_path / "broken.py").write_text("1 / 0")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        torchrun(1, str(tmp_path / "broken.py"))


def test_one_failure_stops_the_other_processes():
    script = "import os, time; time.sleep(600 / int(os.environ['RANK']))"
    with pytest.raises(RuntimeError, match=r"(?s)rank 0 .*ZeroDivisionError"):
        launch(2, "-c", script)


def test_no_processes_are_refused():
    with pytest.raises(ValueError, match="processes"):
        launch(0, "-c", "pass")


def test_no_interface_is_named_on_windows(monkeypatch):
    monkeypatch.setattr(launching.sys, "platform", "win32")
    assert launching.loopback() == {}
