"""Names for the kinds of array that the book passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Real numbers: features, weights, logits or probabilities.
Array = NDArray[np.floating[Any]]

#: Whole numbers: class labels, signs or row numbers.
Integers = NDArray[np.integer[Any]]

#: Where random numbers come from. The same integer gives the same draw.
Seed = int | np.random.Generator
