// An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
// For ops with nested arguments, read the requests with a JSON library.
#include <cmath>
#include <iostream>
#include <locale>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

using Vector = std::vector<double>;

static double dot(const Vector &v, const Vector &w) {
  return std::inner_product(v.begin(), v.end(), w.begin(), 0.0);
}

static double cosine(const Vector &v, const Vector &w) {
  return dot(v, w) / std::sqrt(dot(v, v) * dot(w, w));
}

// The list under a key.
static Vector numbers(const std::string &request, const std::string &key) {
  std::istringstream text(request.substr(request.find('[', request.find('"' + key + '"'))));
  text.imbue(std::locale::classic());
  Vector found;
  char mark;
  for (double x; text >> mark && mark != ']' && text >> x;) found.push_back(x);
  return found;
}

static std::string answer(const std::string &request) {
  if (request.find("\"hello\"") != std::string::npos) {
    return R"({"name": "my cosine", "ops": {"cosine": {}}})";
  }
  double result = cosine(numbers(request, "v"), numbers(request, "w"));
  std::ostringstream text;
  text.imbue(std::locale::classic());  // JSON has a decimal point in every locale.
  text.precision(17);
  text << result;
  return std::isfinite(result) ? text.str() : "null";
}

int main() {
  for (std::string request; std::getline(std::cin, request);) {
    int id = std::stoi(request.substr(request.find(':', request.find("\"id\"")) + 1));
    std::string result = answer(request);
    std::cout << "{\"id\": " << std::to_string(id) << ", \"result\": " << result << "}" << std::endl;
  }
}
