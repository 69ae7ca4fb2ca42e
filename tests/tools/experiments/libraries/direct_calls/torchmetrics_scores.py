import torch
from torchmetrics.functional.retrieval import retrieval_reciprocal_rank

print(retrieval_reciprocal_rank(torch.tensor([-0.1, -0.2]), torch.tensor([True, False])).item())
