"""Saving and loading a network as plain arrays, with no code (chapter 9)."""

import io
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from classifiers.files import write_all
from classifiers.network import Network, new_network
from classifiers.porting import activation_name


def save(network: Network, path: str | Path) -> None:
    """Write the sizes, the activation's name and theta, in .npz format."""
    name, file = activation_name(network), io.BytesIO()
    np.savez(file, sizes=network.sizes, activation=name, theta=network.theta)
    write_all({Path(path): file.getvalue()})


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
