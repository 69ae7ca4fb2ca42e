import torch

rows = torch.tensor([[1, 0], [0, 0]], dtype=torch.float16)
print(torch.cosine_similarity(rows[:1], rows).topk(1).values.item())
