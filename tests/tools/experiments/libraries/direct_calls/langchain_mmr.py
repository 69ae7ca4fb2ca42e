import sys
from importlib import import_module

import numpy as np

sys.modules["simsimd"] = None  # as if it were not installed
helpers = import_module("langchain_core.vectorstores.utils")
try:
    print(helpers.maximal_marginal_relevance(np.array([-1, 0]), [[0, 0], [1, 0]], k=2))
except ValueError as error:
    print(type(error).__name__)
