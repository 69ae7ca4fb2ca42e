import duckdb

rows = "(VALUES ([1.0, 0.0]), ([0.0, 0.0])) AS t(v)"
query = f"SELECT list_cosine_similarity(v, [1, 0]) AS score FROM {rows} ORDER BY score DESC LIMIT 1"
print(*duckdb.execute(query).fetchone())
