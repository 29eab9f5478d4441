"""Several processes train one network, each on a shard of every batch.

Run it on two processes of one machine (chapter 10) with::

    torchrun --standalone --local-addr 127.0.0.1 --nproc-per-node 2 \\
        -m classifiers.pytorch.distributed trained.npz

or, where torchrun cannot start, with `classifiers.pytorch.launching.launch`.
"""

import argparse
import os

import numpy as np
import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from classifiers.batches import minibatches
from classifiers.datasets import spirals
from classifiers.network import new_network
from classifiers.pytorch.network import copy_weights, to_torch
from classifiers.saving import save


def shared_backward(
    model: DistributedDataParallel, X: Tensor, labels: Tensor
) -> None:
    """Compute the whole batch's gradient, and store it in every process."""
    rank, processes = dist.get_rank(), dist.get_world_size()
    mine = slice(rank, None, processes)
    logits = model(X[mine])
    total = nn.functional.cross_entropy(logits, labels[mine], reduction="sum")
    # backward averages over the processes. Shards can differ in size, so
    # scale this one to give every example the same weight.
    (total * processes / len(X)).backward()


def join_group() -> None:
    """Connect to the other processes, as the launcher has arranged."""
    dist.init_process_group(
        "gloo",
        init_method=os.environ.get("INIT_METHOD", "env://"),
        rank=int(os.environ["RANK"]),
        world_size=int(os.environ["WORLD_SIZE"]),
    )


def main(path: str) -> None:
    """Train on the spirals, and have the first process save the result."""
    join_group()
    X, labels = map(torch.tensor, spirals(301, 3, noise=0.03, seed=0))
    network = new_network([2, 16, 3], seed=0)
    model = DistributedDataParallel(to_torch(network))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    rng = np.random.default_rng(0)  # the same batches in every process
    for _ in range(5):
        for rows in minibatches(len(X), 25, rng):
            optimizer.zero_grad()
            shared_backward(model, X[rows], labels[rows])
            optimizer.step()
    if dist.get_rank() == 0:
        copy_weights(model, network)
        save(network, path)
    dist.destroy_process_group()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("path", help="where to save the trained network")
    main(parser.parse_args().path)
