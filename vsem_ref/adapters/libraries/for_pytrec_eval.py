"""pytrec_eval, which wraps NIST's trec_eval."""

from collections.abc import Mapping
from importlib.metadata import version

from searching import as_judgements, as_run

try:
    from pytrec_eval import RelevanceEvaluator
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install pytrec-eval-terrier`") from None

NAME = f"pytrec-eval-terrier {version('pytrec-eval-terrier')}"


def _measured(measure: str, ranking: list[str], gains: Mapping[str, float]) -> object:
    evaluator = RelevanceEvaluator(as_judgements(gains), {measure})
    [value] = evaluator.evaluate(as_run(ranking))["query"].values()
    return value


def average_precision(ranking: list[str], relevant: list[str]) -> object:
    return _measured("map", ranking, dict.fromkeys(relevant, 1))


def reciprocal_rank(ranking: list[str], relevant: list[str]) -> object:
    return _measured("recip_rank", ranking, dict.fromkeys(relevant, 1))


def recall(ranking: list[str], relevant: list[str], k: int) -> object:
    return _measured(f"recall.{k}", ranking, dict.fromkeys(relevant, 1))


def ndcg(ranking: list[str], gains: dict[str, float], k: int) -> object:
    return _measured(f"ndcg_cut.{k}", ranking, gains)
