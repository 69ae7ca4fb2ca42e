"""The search for one op's binding.

It takes the tiers of layouts in turn, and within a tier the placements that the names support best.
Each is tried in each holder, and its result is read in each way that gives the op's shape. Only
among the bindings that are then left do the values choose.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from vsem_ref.oracle.binding import holders, layouts, spelling
from vsem_ref.oracle.binding.bound import Site, read
from vsem_ref.oracle.binding.choice import Candidate, best, first_right
from vsem_ref.oracle.binding.hints import Hints
from vsem_ref.oracle.binding.holders import Style
from vsem_ref.oracle.binding.line import Binding
from vsem_ref.oracle.binding.placements import Placement, Placer
from vsem_ref.oracle.binding.prober import Prober
from vsem_ref.oracle.binding.probes import Form, Probes
from vsem_ref.oracle.binding.readings import Answered, Reader, Reading
from vsem_ref.oracle.binding.shapes import Fit
from vsem_ref.oracle.definition import Mismatch, NoResult, Trial
from vsem_ref.oracle.definition.values import leaves


class Attempt(NamedTuple):
    """One call, with what it was made from."""

    tier: int
    placement: Placement
    style: Style
    expressions: Mapping[str, str]  # by role
    built_in: str = ""  # a parameter that the code lacks, with a guess at its value: "window = 2"


class Search:
    def __init__(self, site: Site, hints: Hints) -> None:
        self.site, self.op, self.hints = site, site.op, hints
        self.probes = Probes(site.op, site.declared)
        self.prober = Prober(site, self.probes)
        self.attempts: dict[Binding, Attempt] = {}
        self.fitted: Candidate | None = None

    def fitting(self, thorough: bool = False) -> Candidate | None:
        """The best binding that gives the op's shape."""
        if not self.fitted:
            self.fitted = next(filter(None, map(best, self._rivals(thorough))), None)
        return self.fitted

    def right(self) -> Candidate | None:
        """A quick look, without a diagnosis, for a binding that is right as it stands."""
        return next(filter(None, map(first_right, self._rivals(thorough=False))), None)

    def _rivals(self, thorough: bool) -> Iterator[Iterator[Candidate]]:
        """Groups of candidates, the likeliest first, within which only values can choose."""
        placer = Placer(self.site.signature, self.probes, self.hints)
        for tier, of_tier in enumerate(layouts.tiers(self.probes, self.hints)):
            placements = [
                placement for layout in of_tier for placement in placer.placements(layout)
            ]
            for _, equals in groupby(sorted(placements, key=_likelihood), key=_likelihood):
                attempts = (a for p in equals for a in self._attempts(tier, p, thorough))
                yield (c for attempt in attempts for c in self._candidates(attempt, thorough))

    def failing(self) -> Candidate | None:
        """After a search in vain: a call that the code did take, so that its bug is reported."""
        sure = {
            binding: attempt
            for binding, attempt in self.attempts.items()
            if not (attempt.placement.is_doubtful or attempt.placement.guessed or attempt.built_in)
        }
        for binding, attempt in sure.items():
            answered = self.prober.answered(binding) if self._is_plain(attempt) else []
            if answered and (reading := self._misshapen(binding, answered)):
                return Candidate(self.op, self.site.declared, binding._replace(reading=reading))
        for binding, attempt in sure.items():
            if self.prober.is_own_fault(binding, self._is_plain(attempt)):
                return Candidate(self.op, self.site.declared, binding)
        return None

    def settled(self, found: Candidate) -> Candidate:
        """With the integers and the words that the cases will really have."""
        attempt = self.attempts.get(found.binding._replace(reading="result"))
        if attempt and found.trials:
            self._give_integers(found, attempt)
            found.binding = spelling.with_safe_words(self.site, self.probes, found.binding)
        return found

    def _attempts(self, tier: int, placement: Placement, thorough: bool) -> Iterator[Attempt]:
        roles = holders.roles_of(placement, self.probes)
        styles = holders.styles(self.site.signature, thorough) if roles else []
        calls: dict[str, Attempt] = {}
        for style in styles:
            for expressions in holders.dressed(roles, style):
                attempt = Attempt(tier, placement, style, expressions)
                calls.setdefault(placement.call(expressions), attempt)
        for attempt in calls.values():
            for built_in in self._guesses(placement):
                if not self.prober.has_given_up:
                    yield attempt._replace(built_in=built_in)

    def _guesses(self, placement: Placement) -> Iterator[str]:
        """First, that each parameter that it lacks is at its default. Then that one is not."""
        without_default = [name for name in placement.lacking if self._default(name) is None]
        if not without_default:
            yield ""
        for name in without_default or placement.lacking if len(without_default) <= 1 else ():
            yield from (f"{name} = {value}" for value in self.probes.built_in[name])

    def _default(self, name: str) -> str | float | None:
        hinted = self.hints.lacking
        return hinted[name] if name in hinted else self.probes.default(name)

    def _binding(self, attempt: Attempt) -> Binding:
        placement = attempt.placement
        fixed = [
            attempt.built_in
            if attempt.built_in.startswith(f"{name} =")
            else f"{name} = {self._default(name)}"
            for name in placement.lacking
        ]
        # One instance serves every case, as it would a user, unless its job is to take in data.
        learns = placement.steps[-1].name.startswith("fit") or self.probes.named(Form.CORPUS)
        call = placement.call(attempt.expressions, keeps_instance=not learns)
        return Binding(call, loop=placement.layout.loop, fixed=(*placement.layout.fixed, *fixed))

    def _candidates(self, attempt: Attempt, thorough: bool) -> Iterator[Candidate]:
        binding = self._binding(attempt)
        self.attempts.setdefault(binding, attempt)
        answered = self.prober.answered(binding, thorough)
        if answered and self._guesses_have_effect(attempt, answered):
            for reading in Reader(self.probes, self.hints, binding, answered).readings():
                yield self._candidate(attempt, binding, reading, answered)

    def _guesses_have_effect(self, attempt: Attempt, answered: Sequence[Answered]) -> bool:
        """Any parameter that the code ignores could otherwise pass for an α that it ignores."""
        for slot in attempt.placement.guessed:
            role = attempt.placement.roles[slot]
            others = {name: text for name, text in attempt.expressions.items() if name != role}
            without = self._binding(attempt._replace(expressions=others))
            if all(self.prober.reply(without, case) == outcome for case, outcome in answered):
                return False
        return True

    def _candidate(
        self, attempt: Attempt, binding: Binding, reading: Reading, answered: Sequence[Answered]
    ) -> Candidate:
        binding, placement = binding._replace(reading=reading.text), attempt.placement
        trials = list(_trials(binding, answered))
        # Code that lacks a window is rare, and code that lacks an α is not.
        optional = [s for s in placement.guessed if self._default(placement.roles[s]) is not None]
        return Candidate(
            self.op,
            self.site.declared,
            binding,
            trials,
            unanswered=len(self.prober.cases(binding)) - len(trials),
            needs_proof=any(
                [placement.is_doubtful, reading.is_doubtful, attempt.built_in, optional]
            ),
            guesses_a_value=bool(attempt.built_in),
            indirection=2 * attempt.tier + reading.text.startswith(("number(", "flat(", "only(")),
            surprise=self._surprise(attempt, reading),
            notes=list(reading.notes),
        )

    def _surprise(self, attempt: Attempt, reading: Reading) -> str:
        name = attempt.built_in.partition(" = ")[0]
        if name and (default := self.probes.default(name)) is not None:
            return f"it has {attempt.built_in} built in, where the op's default is {default}"
        like = self.probes.shaped_like_result
        if like and "transposed(" in reading.text:
            return f"its result is laid out the other way round from {like[0]}"
        return ""

    def _is_plain(self, attempt: Attempt) -> bool:
        is_as_the_op_has_them = all(k == x for k, x in attempt.placement.layout.roles.items())
        return attempt.tier == 0 and is_as_the_op_has_them

    def _misshapen(self, binding: Binding, answered: Sequence[Answered]) -> str:
        """The reading of a result that is of the right kind and the wrong size, or is a stub's."""
        reader = Reader(self.probes, self.hints, binding, answered)
        if sure := [reading for reading in reader.readings(Fit.LOOSE) if not reading.is_doubtful]:
            return sure[0].text
        returned = [outcome.returned for _, outcome in answered]
        return "" if any(leaves(returned)) else "result"

    def _give_integers(self, found: Candidate, attempt: Attempt) -> None:
        """Whole numbers come as integers, as a user's counts do, unless the code refuses them."""
        style, signature = attempt.style, self.site.signature
        if style.numbers != "floats" or not holders.takes_integers(
            style, signature, self.site.declared
        ):
            return
        roles = holders.roles_of(attempt.placement, self.probes)
        ways = list(holders.dressed(roles, style)).index(dict(attempt.expressions))
        expressions = list(holders.dressed(roles, style._replace(numbers="")))[ways]
        call = self._binding(attempt._replace(expressions=expressions)).call
        natural, whole = found.binding._replace(call=call), self.probes.in_whole_numbers()
        whole = whole._replace(args=natural.adapt(whole.args))
        refusal = self.prober.reply(natural, whole)
        if not isinstance(refusal, NoResult) or isinstance(
            self.prober.reply(found.binding, whole), NoResult
        ):
            found.binding = natural
        else:
            found.notes.append(f"It is given floats, as integers make it raise {refusal.message}.")


def _likelihood(placement: Placement) -> tuple[int, int]:
    return -placement.affinity, len(placement.lacking)


def _trials(binding: Binding, answered: Sequence[Answered]) -> Iterator[Trial]:
    for case, outcome in answered:
        try:
            yield Trial(case, read(binding, case.args, outcome))
        except Mismatch:
            continue
