"""The searches by cosine. `neighbours`, `analogy` and `top_k` share one model of a ranking.

ranking.py makes a ranking, marking.py holds an answer to it, and recall.py judges all the answers
of an approximate index together. words/ and rows/ have the ops, by what each result lists.
"""
