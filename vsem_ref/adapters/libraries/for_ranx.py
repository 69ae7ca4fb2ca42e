"""ranx."""

from collections.abc import Mapping
from importlib.metadata import version

from searching import as_judgements, as_run

try:
    from ranx import Qrels, Run, evaluate
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install ranx`") from None

NAME = f"ranx {version('ranx')}"


def _measured(measure: str, ranking: list[str], gains: Mapping[str, float]) -> object:
    return evaluate(Qrels(as_judgements(gains)), Run(as_run(ranking)), measure)


def average_precision(ranking: list[str], relevant: list[str]) -> object:
    return _measured("map", ranking, dict.fromkeys(relevant, 1))


def reciprocal_rank(ranking: list[str], relevant: list[str]) -> object:
    return _measured("mrr", ranking, dict.fromkeys(relevant, 1))


def recall(ranking: list[str], relevant: list[str], k: int) -> object:
    return _measured(f"recall@{k}", ranking, dict.fromkeys(relevant, 1))


def ndcg(ranking: list[str], gains: dict[str, float], k: int) -> object:
    return _measured(f"ndcg@{k}", ranking, gains)
