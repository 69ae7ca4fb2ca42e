"""Each library: how it is installed, and how `vsem check` and a direct call reach it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tests.tools.experiments.libraries import places
from tests.tools.experiments.libraries.places import HERE, PYTHON

ADAPTERS = HERE / "adapters"
TORCH = "torch==2.13.0"  # It is named, or a library that needs it would bring in CUDA as well.


class Launch(NamedTuple):
    version: str
    target: list  # the end of the command `vsem check`
    command_for: Callable[[Path], list]  # what runs a file that calls the library
    server: AbstractContextManager = nullcontext({})  # It gives the client's variables.


def python(target, *packages, options=()):
    version = places.from_pypi(*packages)
    return Launch(version, [*options, f"--python={PYTHON}", target], lambda file: [PYTHON, file])


def node(package):
    return Launch(places.from_npm(package), [package], lambda file: ["node", file])


def eigen(version, method):
    prefix = places.from_conda(f"eigen-{version}", f"eigen={version}")

    def command_for(file):
        return [places.compiled(file, prefix.name, f"-I{prefix}/include/eigen3")]

    target = ["--", *command_for(ADAPTERS / "eigen.cpp"), method]
    return Launch(places.conda_version(prefix, "eigen"), target, command_for)


def fasttext():
    places.need("/usr/include/fasttext", "run `apt-get install libfasttext-dev`")

    def command_for(file):
        return [places.compiled(file, "fasttext", "-lfasttext")]

    version = places.run("dpkg-query", "-Wf", "${source:Upstream-Version}", "libfasttext-dev")
    target = ["--", *command_for(ADAPTERS / "fasttext.cpp")]
    return Launch(version.partition("+")[0], target, command_for)


def lucene(kind):
    """Debian's Lucene has no vectors, so the jar is OpenSearch's. OpenSearch is never started."""
    gson = "/usr/share/java/gson.jar"
    places.need(gson, "run `apt-get install libgoogle-gson-java`")
    prefix = places.from_conda("java", "opensearch")
    [jar] = prefix.glob("libexec/opensearch/lib/lucene-core-*.jar")

    def command_for(file):
        return [prefix / "bin" / "java", "-cp", f"{jar}:{gson}", file]

    target = ["--", *command_for(ADAPTERS / "Lucene.java"), kind]
    return Launch(jar.stem.removeprefix("lucene-core-"), target, command_for)


def r(package):
    prefix = places.from_conda("r", "r-jsonlite", "r-irlba", "r-quanteda", "r-text2vec", "r-tm")

    def command_for(file):
        return [prefix / "bin" / "Rscript", file]

    target = ["--", *command_for(ADAPTERS / "serve.R"), ADAPTERS / f"{package}.R"]
    return Launch(places.conda_version(prefix, f"r-{package}"), target, command_for)


def pgvector(vector_type):
    prefix = places.from_conda("postgresql", "postgresql", "pgvector")
    return python(ADAPTERS / "pgvector.py", "psycopg", "psycopg-binary")._replace(
        version=places.conda_version(prefix, "pgvector"),
        server=places.postgresql(prefix, VECTOR_TYPE=vector_type),
    )


READY_IN_PYTHON = {  # each adapter's packages
    "annoy": ["annoy"],
    "bm25s": ["bm25s"],
    "duckdb": ["duckdb"],
    "faiss": ["faiss-cpu"],
    "faiss-hnsw": ["faiss-cpu"],
    "faiss-ivf": ["faiss-cpu"],
    "gensim": ["gensim"],
    "haystack": ["haystack-ai"],
    "hnswlib": ["hnswlib"],
    "langchain": ["langchain-community", "simsimd"],
    "llama-index": ["llama-index-core"],
    "mpmath": ["mpmath"],
    "nltk": ["nltk", "numpy"],
    "numpy": ["numpy"],
    "pytrec-eval": ["pytrec-eval-terrier"],
    "rank-bm25": ["rank-bm25"],
    "ranx": ["ranx"],
    "scipy": ["scipy"],
    "sentence-transformers": ["sentence-transformers", TORCH],
    "simsimd": ["simsimd", "numpy"],
    "sklearn": ["scikit-learn"],
    "spacy": ["spacy"],
    "subword-nmt": ["subword-nmt"],
    "torch": [TORCH],
    "torch-bfloat16": [TORCH],
    "torch-float16": [TORCH],
    "torchmetrics": ["torchmetrics", TORCH],
    "txtai": ["txtai", TORCH],
    "usearch": ["usearch"],
}
READY_IN_NODE = [
    "compute-cosine-similarity",
    "mathjs",
    "ml-distance",
    "ml-matrix",
    "natural",
    "numeric",
    "simple-statistics",
    "svd-js",
    "tiny-tfidf",
    "wink-nlp",
]
LIBRARIES = {
    **{name: partial(python, name, *packages) for name, packages in READY_IN_PYTHON.items()},
    **{name: partial(node, name) for name in READY_IN_NODE},
    # These two need no adapter.
    "chromadb": partial(python, "chromadb.utils.distance_functions:cosine", "chromadb"),
    "keras": partial(
        python,
        "keras.losses:cosine_similarity",
        "keras",
        TORCH,
        options=["--op=cosine", "--assume=precision=float32"],
    ),
    "eigen-3-bdcsvd": partial(eigen, "3.4.0", "BDCSVD"),
    "eigen-3-jacobisvd": partial(eigen, "3.4.0", "JacobiSVD"),
    "eigen-5-bdcsvd": partial(eigen, "5", "BDCSVD"),
    "fasttext": fasttext,
    **{f"lucene-{kind}": partial(lucene, kind) for kind in ("bm25", "classic", "floats", "bytes")},
    **{f"pgvector-{name}": partial(pgvector, name) for name in ("vector", "halfvec")},
    **{name: partial(r, name) for name in ("irlba", "quanteda", "text2vec", "tm")},
}
