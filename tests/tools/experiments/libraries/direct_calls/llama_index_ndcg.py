from llama_index.core.evaluation.retrieval.metrics import NDCG

print(f"{NDCG().compute(retrieved_ids=['a', 'a'], expected_ids=['a']).score:.2f}")
