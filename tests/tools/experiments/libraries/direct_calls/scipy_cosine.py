from scipy.spatial.distance import cosine

print(cosine([60000, 80000], [80000, 60000]))
