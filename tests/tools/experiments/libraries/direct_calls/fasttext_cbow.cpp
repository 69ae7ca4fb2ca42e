#include <fasttext/fasttext.h>

#include <iostream>

using namespace fasttext;

struct Trainer : FastText {
  Trainer() {
    args_ = std::make_shared<Args>();
    args_->model = model_name::cbow;
    args_->dim = 1, args_->ws = 1, args_->neg = 0, args_->maxn = 0;
    dict_ = std::make_shared<Dictionary>(args_);
    for (auto word : {"a", "b", "c"}) dict_->add(word);
    dict_->threshold(1, 0);
    dict_->init();
    auto inputs = std::make_shared<DenseMatrix>(3, 1), outputs = std::make_shared<DenseMatrix>(3, 1);
    outputs->at(1, 0) = 1;  // Only the middle word's output is not 0.
    input_ = inputs, output_ = outputs;
    buildModel();
    Model::State state(1, 3, 0);
    cbow(state, 1, {0, 1, 2});
    std::cout << inputs->at(0, 0);  // As one of two context words, it should move by (1 − σ(0)) / 2.
  }
};

int main() { Trainer(); }
