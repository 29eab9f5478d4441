"""Names for the kinds of array that the book passes around.

On Linux, importing it also makes large temporary arrays cheaper to allocate.
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Real numbers: features, weights, logits or probabilities.
Array = NDArray[np.floating[Any]]

#: Whole numbers: class labels, signs or row numbers.
Integers = NDArray[np.integer[Any]]

#: Where random numbers come from. The same integer gives the same draw.
Seed = int | np.random.Generator

# Linux's C library hands freed memory back to the system, so a loop's large
# temporary arrays cost page faults in every round. Once a large block has been
# freed, it keeps up to twice that much for reuse (M_MMAP_THRESHOLD, in the
# manual of mallopt). This block is never written to, and is freed at once.
if sys.platform == "linux":
    np.empty(2**24, np.uint8)
