"""Saving and loading a network as plain arrays, with no code (chapter 9)."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

import numpy as np

from classifiers.network import Network, new_network
from classifiers.porting import activation_name


def save(network: Network, path: str | Path) -> None:
    """Write the sizes, the activation's name and theta, in .npz format."""
    name, path = activation_name(network), Path(path).resolve()
    # Write beside the path first, so that a failure spares an earlier file.
    with TemporaryDirectory(dir=path.parent) as folder:
        new = Path(folder) / "new.npz"
        np.savez(
            new, sizes=network.sizes, activation=name, theta=network.theta
        )
        new.replace(path)


def load(path: str | Path) -> Network:
    """Read a network from a file that `save` wrote."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            sizes, theta = arrays["sizes"].tolist(), arrays["theta"]
            name = str(arrays["activation"])
    except (KeyError, TypeError, ValueError, EOFError, BadZipFile) as error:
        raise ValueError(f"{path} is not a saved network") from error
    network = new_network(sizes, name, dtype=theta.dtype)
    if theta.shape != network.theta.shape:
        raise ValueError(
            f"{path} holds {theta.size} parameters, but the sizes {sizes} "
            f"need {network.theta.size}"
        )
    network.theta[:] = theta
    return network
