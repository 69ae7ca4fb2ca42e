// fastText: single steps of its trainer, and its searches, on vectors of whole words.
#include <fasttext/fasttext.h>
#include <fasttext/loss.h>

#include <algorithm>

#include "serve.hpp"

using namespace fasttext;
using Ids = std::vector<int32_t>;

std::shared_ptr<DenseMatrix> matrix_of(const Rows &rows) {
  auto matrix = std::make_shared<DenseMatrix>(rows.size(), rows[0].size());
  for (int i = 0; i < matrix->rows(); i++)
    for (int j = 0; j < matrix->cols(); j++) matrix->at(i, j) = rows[i][j];
  return matrix;
}

json rows_of(const DenseMatrix &matrix) {
  Rows rows(matrix.rows());
  for (int i = 0; i < matrix.rows(); i++)
    for (int j = 0; j < matrix.cols(); j++) rows[i].push_back(matrix.at(i, j));
  return rows;
}

// Its own loss, with a table of negatives from which `random` draws just the given ones.
struct RiggedLoss : NegativeSamplingLoss {
  RiggedLoss(std::shared_ptr<Matrix> &outputs, int positive, const Ids &wanted, std::minstd_rand &random)
      : NegativeSamplingLoss(outputs, 0, {}) {
    // It draws again when it meets the positive, so those draws do not count.
    neg_ = wanted.size() - std::count(wanted.begin(), wanted.end(), positive);
    size_t size = 1 + wanted.size() * wanted.size();  // so that the draws seldom meet
    uniform_ = decltype(uniform_)(0, size - 1);
    while (!fill(size, wanted, random)) random.discard(wanted.size());
  }

  bool fill(size_t size, const Ids &wanted, std::minstd_rand random) {
    negatives_.assign(size, -1);
    for (int32_t row : wanted) {
      int32_t &place = negatives_[uniform_(random)];
      if (place != -1) return false;
      place = row;
    }
    return true;
  }
};

json step(const Rows &in, const Rows &out, const Ids &context, int positive, const Ids &negatives, real rate) {
  auto inputs = matrix_of(in), outputs = matrix_of(out);
  std::shared_ptr<Matrix> held = outputs;
  Model::State state(inputs->cols(), outputs->rows(), 0);
  auto loss = std::make_shared<RiggedLoss>(held, positive, negatives, state.rng);
  // As in FastText::buildModel, which normalises the gradient only for a classifier.
  Model(inputs, outputs, loss, false).update(context, {positive}, 0, rate, state);
  return {{"inputs", rows_of(*inputs)}, {"outputs", rows_of(*outputs)}, {"loss", state.getLoss()}};
}

json updates(const json &args, const Ids &context) {
  json after = step(args["inputs"], args["outputs"], context, args["positive"], args["negatives"], args["rate"]);
  after.erase("loss");
  return after;
}

json sgns_loss(const json &args) {
  Rows inputs = {args["target"]}, outputs = {args["positive"]};
  Ids negatives;
  for (const json &vector : args["negatives"]) {
    negatives.push_back(outputs.size());
    outputs.push_back(vector);
  }
  return step(inputs, outputs, {0}, 0, negatives, 0)["loss"];
}

// Its hash table has 30 million places, which would take most of the time of each case.
struct SmallDictionary : Dictionary {
  explicit SmallDictionary(std::shared_ptr<Args> args) : Dictionary(args) { word2int_.resize(1 << 18); }
};

struct Vocabulary : FastText {
  explicit Vocabulary(const json &vectors) {
    args_ = std::make_shared<Args>();
    args_->dim = vectors.front().size();
    args_->maxn = 0;  // no subwords
    static const SmallDictionary empty(args_);
    dict_ = std::make_shared<Dictionary>(empty);
    for (auto &[word, _] : vectors.items()) dict_->add(word);
    dict_->threshold(1, 0);
    dict_->init();
    Rows rows;
    for (int i = 0; i < dict_->nwords(); i++) rows.push_back(vectors[dict_->getWord(i)]);
    input_ = matrix_of(rows);
  }
};

json words_first(const std::vector<std::pair<real, std::string>> &found) {
  json pairs = json::array();
  for (auto &[score, word] : found) pairs.push_back({word, score});
  return pairs;
}

json neighbours(const json &args) {
  return words_first(Vocabulary(args["vectors"]).getNN(args["word"], args["k"]));
}

json analogy(const json &args) {
  return words_first(Vocabulary(args["vectors"]).getAnalogies(args["k"], args["a_star"], args["a"], args["b"]));
}

int main() {
  Ops ops = {{"sgns_loss", sgns_loss},
             {"sgns_step", [](const json &args) { return updates(args, {args["target"].get<int>()}); }},
             {"cbow_step", [](const json &args) { return updates(args, args["context"]); }},
             {"neighbours", neighbours},
             {"analogy", analogy}};
  serve("fastText", ops, {{"precision", "float32"}});
}
