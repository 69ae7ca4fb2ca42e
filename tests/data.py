"""Where the real corpora and vectors are. They are not part of the repository."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("VSEM_DATA", ROOT.parent / "shared" / "data"))
