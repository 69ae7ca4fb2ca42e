"""Judging trained vectors by the optimum that they are nearest to.

spec/trainers.md has the distances that sound and faulty trainers reach.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from vsem_ref.catalogue.word2vec.training import cases
from vsem_ref.catalogue.word2vec.training.faults import Mistaken, mistaken
from vsem_ref.catalogue.word2vec.training.optima import (
    FLOOR,
    Dots,
    Setting,
    distance,
    optima,
    spread,
)
from vsem_ref.formulas.counts import cooccurrence
from vsem_ref.formulas.training import Model
from vsem_ref.formulas.vectors import Matrix, dot, norm
from vsem_ref.oracle.definition import Args, Assessment, Mismatch, Verdict
from vsem_ref.oracle.definition.values import fields, numbers

Ask = Callable[[Args], object]

CLOSE = 0.09  # Sound trainers end within this, and the nearest wrong setting that shows is further.
ROUGH = 0.2  # The same for the short question, where only gross mistakes are further.
CLEARLY = 2  # One distance is clearly less than another if it is less by this factor.
LONGER = 8  # A doubtful fit is trained again for so many times the epochs.
LEARNED = 0.8  # A trainer that has less than this share of the optimum's spread may just be slow.
DIVERGED = 1e30  # Past this length, a dot product could overflow in float32.


class Fit(NamedTuple):
    away: float  # from the nearest sound optimum
    clash: str  # what that one does with a negative that equals the positive
    near: float  # to the nearest wrong optimum
    wrong: Mistaken

    def __str__(self) -> str:
        return f"The dot products are {self.away:.3f} from the optimum (up to {CLOSE} passes)"


class Optima:
    """Those of one question."""

    def __init__(self, args: Args) -> None:
        self.sentences = args["sentences"]
        self.asked = Setting(args["window"], args["negatives"], args["alpha"])
        self.table = cooccurrence(self.sentences, self.asked.window)
        self.sound = optima(self.sentences, self.asked)

    @cached_property
    def wrong(self) -> list[tuple[Mistaken, Dots]]:
        return [
            (wrong, optimum)
            for wrong in mistaken(self.asked)
            for optimum in optima(self.sentences, wrong.setting).values()
        ]

    def nearest_sound(self, dots: Dots) -> tuple[float, str]:
        return min((distance(self.table, dots, x), clash) for clash, x in self.sound.items())

    def fit(self, dots: Dots) -> Fit:
        gaps = [distance(self.table, dots, optimum) for _, optimum in self.wrong]
        wrong, _ = self.wrong[gaps.index(min(gaps))]
        return Fit(*self.nearest_sound(dots), min(gaps), wrong)

    def has_learned(self, dots: Dots) -> bool:
        return spread(self.table, dots) > LEARNED * spread(self.table, self.sound["counts"])


def assess(args: Args, answer: object, again: Ask) -> Assessment:
    try:
        dots = _dots(args, answer)
    except Mismatch as mismatch:
        return _unusable(Verdict.FAULTY, mismatch)
    if args["sentences"] == cases.RARE:
        return Assessment(Verdict.CONFORMS, "Every word has its vectors.")
    of_the_run = _of_a_short_run if _is_short(args) else _of_a_long_run
    try:
        return of_the_run(args, dots, again)
    except Mismatch as mismatch:
        return _unusable(Verdict.UNTESTED, mismatch)


def bounds(args: Args) -> dict[str, object]:
    """For a test suite in another language, which has no second run to settle a doubt."""
    if args["sentences"] == cases.RARE:
        return {"rule": "anything"}
    known = Optima(args)
    pairs = [(w, c, count) for w, row in known.table.items() for c, count in row.items()]
    return {
        "rule": "optimum",
        "pairs": pairs,
        "optima": [[dots[w, c] for w, c, _ in pairs] for dots in known.sound.values()],
        "floor": FLOOR,
        "distance": ROUGH if _is_short(args) else CLOSE,
    }


def _is_short(args: Args) -> bool:
    return cases.TOKENS.measure(args) <= cases.TOKENS.small


def _of_a_short_run(args: Args, dots: Dots, again: Ask) -> Assessment:
    """It is too noisy to condemn a trainer, so one that is far off gets the first long question."""
    away, _ = Optima(args).nearest_sound(dots)
    if away <= ROUGH:
        where = f"After a short run the dot products are {away:.3f} from the optimum"
        return Assessment(Verdict.CONFORMS, f"{where} (up to {ROUGH} passes).")
    longer = dict(zip(args, cases.FIRST.values(args["seed"])))
    return _of_a_long_run(longer, _dots(longer, again(longer)), again)


def _of_a_long_run(args: Args, first: Dots, again: Ask) -> Assessment:
    known = Optima(args)
    if clear := _if_clear(known.fit(first), wrong_within=CLOSE):
        return clear
    longer = args | {"epochs": LONGER * args["epochs"], "seed": args["seed"] + 1}
    second = _dots(longer, again(longer))
    fit = known.fit(second)
    is_settled = CLEARLY * distance(known.table, first, second) < fit.away
    if clear := _if_clear(fit, wrong_within=CLEARLY * CLOSE if is_settled else CLOSE):
        return clear
    is_far, is_blank = fit.away > CLEARLY * CLOSE, not any(second.values())
    if is_settled and is_far and (is_blank or known.has_learned(second)):
        message = f"{fit}. A run {LONGER} times as long settles at the same wrong place."
        return Assessment(Verdict.FAULTY, message)
    return Assessment(
        Verdict.UNTESTED,
        f"Not converged. {fit}, even after {LONGER} times the epochs."
        " Is the rate used as given, and lowered to 0?",
    )


def _if_clear(fit: Fit, wrong_within: float) -> Assessment | None:
    if fit.away <= min(CLOSE, CLEARLY * fit.near):
        message = f"{fit}, if a negative equal to the positive {fit.clash}."
        return Assessment(Verdict.CONFORMS, message)
    if fit.near <= wrong_within and CLEARLY * fit.near < fit.away:
        fault = fit.wrong.fault
        message = f"{fault.mistake} {fit}, and {fit.near:.3f} from that for {fit.wrong.words}."
        return Assessment(Verdict.FAULTY, message, fault)
    return None


def _unusable(verdict: Verdict, mismatch: Mismatch) -> Assessment:
    return Assessment(verdict, f"Training gave no usable vectors: {mismatch}.")


def _dots(args: Args, answer: object) -> Dots:
    words = list(dict.fromkeys(chain(*args["sentences"])))

    def vectors(side: str, found: object) -> Matrix:
        given = zip(words, fields(found, words, side))
        return [numbers(v, args["dimension"], f"{side}[{word!r}]") for word, v in given]

    inputs, outputs = map(vectors, Model._fields, fields(answer, Model._fields))
    if max(map(norm, [*inputs, *outputs])) > DIVERGED:
        raise Mismatch(f"they have grown beyond {DIVERGED:g}")
    return {(w, c): dot(v, u) for w, v in zip(words, inputs) for c, u in zip(words, outputs)}
