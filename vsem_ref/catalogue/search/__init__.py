"""The searches by cosine. `neighbours`, `analogy` and `top_k` share one model of a ranking.

ranking.py makes a ranking. marking.py holds a listing to it, and answer_key.py a whole result.
recall.py judges all the results of an approximate index together. The ops are in the two folders.
"""
