"""What the page says against a library, each with a program in direct_calls/ that shows it."""

from typing import NamedTuple

from tests.tools.experiments.libraries import places
from tests.tools.experiments.libraries.subjects import LIBRARIES

CRASH = "a crash"


class Claim(NamedTuple):
    library: str
    file: str  # It calls the library with no adapter.
    sentence: str
    right: str
    printed: str
    findings: tuple[str, ...] = ()  # those of the oracle that it accounts for, as "OP CAUSE"


_UNDIVIDED = "In CBOW, each of n context words gets the whole gradient of their mean."
_ROTATION = "A rotation divides 0 by 0 on matrices of low rank, such as `[[0, 0], [1, 1]]`."
_NAN_FINDINGS = "svd zero-singular-value", "svd not-the-largest"  # A NaN may be sorted last.
FAULTS = [
    Claim(
        "spacy",
        "spacy_most_similar.py",
        "`Vectors.most_similar` puts scores beside the wrong words, the more often the more are"
        " asked for. It takes NumPy's `partition` and `argpartition` to give the same order, and"
        " with AVX2 or AVX-512 they do not.",
        "True",
        "False",
        ("top_k None",),
    ),
    Claim(
        "eigen-3-bdcsvd",
        "eigen_bdcsvd.cpp",
        "`BDCSVD` gives wrong singular values, or NaN, on some sparse matrices whose sides are 16"
        " or more.",
        "1.41421",
        "1.40894",
        ("svd None", "svd zero-singular-value"),
    ),
    Claim(
        "llama-index",
        "llama_index_top_k.py",
        "The default vector store ranks a zero vector, with a score of NaN, above a perfect match."
        " For k = 0 it returns every row.",
        "same",
        "zero",
        ("top_k zero-vector-ranked", "top_k None", "top_k k-zero-not-empty"),
    ),
    Claim(
        "llama-index",
        "llama_index_ndcg.py",
        "nDCG credits a document each time that it is retrieved.",
        "1",
        "1.63",
        ("ndcg repeats-counted",),
    ),
    Claim(
        "langchain",
        "langchain_top_k.py",
        "`cosine_similarity_top_k` cuts k to the number of scores that are not 0. For k = 0 it"
        " returns a row, and with SimSIMD two zero vectors match.",
        "[1.0, 0.0]",
        "[1.0]",
        ("top_k zero-scores-lost", "top_k None"),
    ),
    Claim(
        "scipy",
        "scipy_cosine.py",
        "In the cosine distance of integers, ‖v‖²‖w‖² wraps around in 64 bits.",
        "0.04",
        "0.0",
        ("cosine integer-overflow",),
    ),
    Claim(
        "nltk",
        "nltk_spearman.py",
        "In Spearman's correlation, tied scores share their lowest rank, and go into a formula that"
        " holds only without ties.",
        "-0.5",
        "0.5",
        ("spearman ties-not-averaged",),
    ),
    Claim(
        "gensim",
        "gensim_cbow.py",
        _UNDIVIDED,
        "0.25",
        "0.506",
        ("cbow_step cbow-undivided-gradient",),
    ),
    Claim(
        "fasttext",
        "fasttext_cbow.cpp",
        _UNDIVIDED,
        "0.25",
        "0.5",
        ("cbow_step cbow-undivided-gradient",),
    ),
    Claim(
        "fasttext",
        "fasttext_nearest.cpp",
        "Asked for 0 neighbours or analogies, it reads from an empty heap.",
        "0",
        CRASH,
        ("neighbours None", "analogy None"),
    ),
    Claim(
        "pytrec-eval",
        "pytrec_eval_recall.py",
        "Asked for the recall at 0, it ends the Python process.",
        "0, or an error",
        CRASH,
        ("recall None",),
    ),
    Claim(
        "ml-matrix",
        "ml_matrix_svd.cjs",
        "On some wide matrices the right singular vectors are not orthogonal. It prints advice to"
        " set `autoTranspose`, which avoids that.",
        "0",
        "0.894",
        ("svd None",),
    ),
    Claim(
        "irlba",
        "irlba_svd.R",
        "For k from half the shorter side on, some singular values are wrong. It prints advice to"
        " use a full SVD there.",
        "1",
        "0.617",
        ("svd None",),
    ),
    Claim("numeric", "numeric_svd.cjs", _ROTATION, "1.414", "NaN", _NAN_FINDINGS),
    Claim("svd-js", "svd_js_svd.cjs", _ROTATION, "1.414", "NaN", _NAN_FINDINGS),
]
TRAPS = [
    Claim(
        "torch-float16",
        "torch_half.py",
        "The guard of 10⁻⁸ in `cosine_similarity` is 0 in float16. So a zero vector scores NaN, and"
        " `topk` puts it first. In float32 and bfloat16 it scores 0.",
        "1.0",
        "nan",
    ),
    Claim(
        "duckdb",
        "duckdb_order.py",
        "A zero vector scores NaN, which SQL takes for the greatest number. Order by the distance,"
        " and not by the similarity with `DESC`.",
        "1.0",
        "nan",
    ),
    Claim(
        "torchmetrics",
        "torchmetrics_scores.py",
        "Recall, average precision and reciprocal rank take scores for probabilities, and leave out"
        " items that score 0 or less, as cosines and logits may.",
        "1.0",
        "0.0",
    ),
    Claim(
        "langchain",
        "langchain_mmr.py",
        "Without SimSIMD, `maximal_marginal_relevance` fails if its first choice is a zero vector.",
        "[0, 1]",
        "ValueError",
    ),
    Claim(
        "gensim",
        "gensim_tfidf.py",
        "With the SMART letter `a`, which is not the default, `TfidfModel` fails on an empty"
        " document.",
        "[]",
        "ValueError",
    ),
]


def confirm(claim):
    command = LIBRARIES[claim.library]().command_for(places.HERE / "direct_calls" / claim.file)
    if claim.printed == CRASH:
        places.run(*command, statuses=places.CRASHES)
    elif (printed := places.run(*command).splitlines()[-1]) != claim.printed:
        raise SystemExit(f"{claim.file} prints {printed}, not {claim.printed}")


def objections(name, ops):
    """Where a library's report and the claims about it part."""
    claimed = {found for claim in FAULTS if claim.library == name for found in claim.findings}
    found = {f"{op} {finding['cause']}" for op in ops for finding in ops[op]["findings"]}
    yield from (f"{new} is new: confirm it, or mend the oracle" for new in sorted(found - claimed))
    yield from (f"{gone} is no longer found" for gone in sorted(claimed - found))
    for op, result in ops.items():
        if result.get("pinned", "conforms") != "conforms":
            yield f"{op} is {result['pinned']} once it is pinned"
        if set(result["other_seeds"]) - {result["verdict"]}:
            yield f"{op} has other verdicts on other seeds: {', '.join(result['other_seeds'])}"
