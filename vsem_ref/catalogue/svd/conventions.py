"""What respectable SVDs do differently."""

from vsem_ref.oracle.definition import Choice, Option

ORDER = Choice(
    "order",
    {
        "descending": Option("the largest singular value comes first", False),
        "ascending": Option(
            "the largest comes last, as in SciPy's svds", True, was=["ascending-order"]
        ),
    },
)
PAST_RANK = Choice(
    "past_rank",
    {
        "zeros": Option("past the rank, the singular values are 0", False),
        "stop": Option("it stops at the rank, as the compact SVD does, even short of k", True),
    },
)
LARGEST_K = Choice(
    "largest_k",
    {
        "side": Option("k may be as large as the shorter side", False),
        "below-side": Option("k must be less than the shorter side, as in ARPACK and irlba", True),
    },
)
