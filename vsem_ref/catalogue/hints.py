"""What people call each op and its parameters, for binding their code. An op needs no entry here.

Names are in lower case, without underscores. One matches any run of words in a name, so `cos`
matches `cos_sim` and `getCosSim`, but not `cost`.
"""

from vsem_ref.oracle.binding.hints import Hints

CORPUS = "corpus docs documents sentences sents texts collection doclist bloblist data"
VOCABULARY = "vocab vocabulary"
COUNT = "k n top topk topn size count num limit"
RANK = "k rank components dim dims dimension dimensions r topics"
RANKING = "ranked rankings retrieved predicted predictions pred preds recommended results hits"
RELEVANT = "actual truth true gold expected targets positives qrels labels"
CENTRE = "center centre input in"
POSITIVE = "pos true outside context ctx output out o"
NEGATIVES = "neg negs negative noise samples"

# Roles that several ops have, or that the layouts for a corpus add.
ROLES = {
    "documents": CORPUS,
    "sentences": CORPUS,
    "document": "doc d blob text tokens sentence",
    "term": "word t w token",
    "query": "q",
    "place": "index idx i docid id",
    "vocabulary": f"{VOCABULARY} words terms features wordset uniquewords",
    "index": f"{VOCABULARY} word2id word2idx word2ind word2index wordtoid wordtoidx wordtoindex"
    " wordindex w2i token2id tok2idx term2id stoi",
    "inverse_index": "id2word idx2word ind2word index2word idtoword idxtoword indextoword i2w itos",
    "vocabulary_size": "vocabsize vocabularysize v nwords numwords",
    "corpus_size": "n ndocs numdocs totaldocs numdocuments ndocuments doccount",
    "window": "win windowsize contextsize span radius",
    "alpha": "cds power exponent",
    "rate": "lr learningrate eta",
    "ranking": RANKING,
    "relevant": RELEVANT,
    "direction": "axis g biasaxis subspace",
    "inputs": f"{CENTRE} w1 syn0",
    "outputs": "output out context ctx c w2 syn1",
}
NO_ROLE = (
    "eps epsilon tol tolerance seed state verbose base axis dtype device out iter iters iterations"
    " min max jobs workers oversamples decimals digits"
)


def _hints(names: str = "", loose: str = "", **roles: str) -> Hints:
    return Hints(names, loose, ROLES | roles, NO_ROLE)


_AS_RELEVANCES = "f(relevances=looked_up(ranking, {0}){1}); ranking = distinct(ranking)"
_ONLY_RANKED = "; {0} = among({0}, ranking)"
_RELEVANCES = "rel rels r relevance gains scores labels"
_ALL_RANKED = {"k": "len(ranking)"}
_FULL_RANK = {"k": "shorter_side(matrix)"}
_OUTPUT_ROWS = "table=stacked([positive], negatives), row=0"
_PPMI = "ppmi positivepmi positivepointwisemutualinformation"

OPS = {
    "cosine": _hints("cos cossim", "sim similarity"),
    "pairwise_cosine": _hints(
        "cosine cos cossim cosinematrix cosinesimilaritymatrix batchcosine", "sim similarity"
    )._replace(layouts=["f(a=a); a = first(a, 200); b = a"]),
    "euclidean": _hints("euclid l2distance", "dist distance"),
    "tfidf": _hints("bm25 bm25okapi okapi", "idf"),
    "cooccurrence": _hints(
        "cooc cooccur cooccurence cooccurance cooccurrences coocurrence comatrix", "context"
    ),
    "ngrams": _hints("ngram"),
    "pmi": _hints("pointwisemutualinformation npmi"),
    "ppmi": _hints(_PPMI),
    "add_k_ppmi": _hints(_PPMI, k="addk laplace pseudocount")._replace(lacking={"k": None}),
    "shifted_ppmi": _hints(f"{_PPMI} sppmi", negatives=f"k {NEGATIVES}"),
    "svd": _hints("svds lsa lsi", "decompose", k=RANK, s="sigma q d", vt="v vh")._replace(
        lacking=_FULL_RANK
    ),
    "lsa": _hints("svd lsi latentsemantic", "reduce", k=RANK, power="p eig")._replace(
        lacking=_FULL_RANK
    ),
    "procrustes": _hints("", "align rotation", source="src a x", target="tgt b y"),
    "noise_distribution": _hints("unigramdistribution", "noise unigram sampling"),
    "keep_probability": _hints("", "keep subsample subsampling", threshold="t sample"),
    "sgns_loss": _hints(
        "sgns negsampling negativesampling nsloss",
        "loss skipgram",
        target=f"{CENTRE} word vc predicted",
        positive=POSITIVE,
        negatives=NEGATIVES,
        inputs=f"{CENTRE} w1 syn0",
        table="outside output out context ctx u c vectors",
        own_row=f"{CENTRE} target word",
        row=f"{POSITIVE} target positive",
        rows=f"{NEGATIVES} negatives indices",
        sampler="dataset sample",
        count="k n num",
    )._replace(
        layouts=[
            f"f(target=target, {_OUTPUT_ROWS}, rows=places(negatives, 1))",
            f"f(target=target, {_OUTPUT_ROWS}, sampler=sampler(places(negatives, 1)),"
            " count=len(negatives))",
            f"f(inputs=[target], own_row=0, {_OUTPUT_ROWS}, rows=places(negatives, 1))",
        ]
    ),
    "sgns_step": _hints(
        "sgns", "step update", target=f"{CENTRE} word", positive=POSITIVE, negatives=NEGATIVES
    ),
    "cbow_step": _hints("cbow", positive="target center centre pos", negatives=NEGATIVES),
    "logistic_gradient": _hints("", "gradient", features="x", labels="y", weights="w theta"),
    "neighbours": _hints(
        "neighbors mostsimilar nearest", "similar closest", k=COUNT, word="query target"
    )._replace(lacking={"k": "len(vectors)"}),
    "analogy": _hints("analogies", k=COUNT, a="", b="", vectors="embeddings"),
    "top_k": _hints(
        "nearest neighbors neighbours mostsimilar knn",
        "search retrieve similar",
        queries="query q",
        vectors="corpus docs documents index database db matrix keys",
        k=COUNT,
        indices="index idx ids id corpusid",
        scores="score values similarity similarities",
    )._replace(lacking={"k": "len(vectors)"}),
    "mean_pool": _hints("meanpooling averagepool avgpool maskedmean", "pool pooling"),
    "document_mean": _hints("", "average mean centroid"),
    "spearman": _hints("spearmanr", "correlation"),
    "average_precision": _hints("ap apk", relevances=_RELEVANCES)._replace(
        layouts=[_AS_RELEVANCES.format("relevant", "") + _ONLY_RANKED.format("relevant")]
    ),
    "recall": _hints(k=COUNT)._replace(lacking=_ALL_RANKED),
    "reciprocal_rank": _hints("rr mrr", relevances=_RELEVANCES)._replace(
        layouts=[_AS_RELEVANCES.format("relevant", "")]
    ),
    "ndcg": _hints(
        k=COUNT, gains=f"{RELEVANT} relevance relevant", relevances=_RELEVANCES
    )._replace(
        lacking=_ALL_RANKED,
        layouts=[_AS_RELEVANCES.format("gains", ", k=k") + _ONLY_RANKED.format("gains")],
    ),
    "neutralise": _hints("neutralize", "debias"),
    "equalise": _hints("equalize"),
    "bpe_merges": _hints("learnbpe trainbpe", "bpe", limit="merges n k"),
    "bpe_encode": _hints("applybpe", "bpe encode"),
    "naive_bayes": _hints("nb multinomialnb", k="alpha smoothing"),
}


def of(op: str) -> Hints:
    return OPS.get(op) or _hints()
