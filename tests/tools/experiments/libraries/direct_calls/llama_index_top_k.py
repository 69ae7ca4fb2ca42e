from llama_index.core.schema import TextNode
from llama_index.core.vector_stores import SimpleVectorStore, VectorStoreQuery

store = SimpleVectorStore()
store.add([TextNode(id_="same", embedding=[1, 0]), TextNode(id_="zero", embedding=[0, 0])])
assert store.query(VectorStoreQuery(query_embedding=[1, 0], similarity_top_k=0)).ids
print(*store.query(VectorStoreQuery(query_embedding=[1, 0], similarity_top_k=1)).ids)
