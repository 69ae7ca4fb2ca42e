"""Starts the host: `python __main__.py SOURCE NAME OP...`, where NAME may be empty.

The package is loaded under a name of its own, so that it hides none of the user's modules.
"""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))

if __name__ == "__main__":
    sys.path[:] = [folder for folder in sys.path if folder != HERE]
    from importlib import import_module, util

    spec = util.spec_from_file_location("_vsem_host", os.path.join(HERE, "__init__.py"))
    assert spec and spec.loader
    sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    import_module(".main", spec.name).main(sys.argv[1], sys.argv[2], sys.argv[3:])
