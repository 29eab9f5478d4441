"""The code of Drawing the Line: classifiers, written to be read.

Import the module you need, such as ``classifiers.perceptron``. Importing the
package itself loads nothing.
"""

__version__ = "2.0.0"
