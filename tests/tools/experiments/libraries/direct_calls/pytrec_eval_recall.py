from pytrec_eval import RelevanceEvaluator

print(RelevanceEvaluator({"query": {"a": 1}}, {"recall.0"}).evaluate({"query": {"a": 1.0}}))
