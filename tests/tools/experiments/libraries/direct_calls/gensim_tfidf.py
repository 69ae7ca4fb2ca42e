from gensim.models import TfidfModel

try:
    print(TfidfModel([[(0, 1)], []], smartirs="afn")[[]])
except ValueError as error:
    print(type(error).__name__)
