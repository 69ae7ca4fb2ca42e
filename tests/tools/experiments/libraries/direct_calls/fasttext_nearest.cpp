#include <fasttext/fasttext.h>

#include <fstream>
#include <iostream>

int main() {
  std::ofstream("text.txt") << "a b c\n";
  fasttext::Args args;
  args.input = "text.txt", args.minCount = 1, args.bucket = 10, args.thread = 1, args.verbose = 0;
  fasttext::FastText model;
  model.train(args);
  std::cout << model.getNN("a", 0).size();
}
