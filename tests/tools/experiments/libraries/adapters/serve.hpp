// The protocol, for the adapters in C++.
#include <functional>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

using nlohmann::json;
using Rows = std::vector<std::vector<double>>;
using Ops = std::map<std::string, std::function<json(const json &args)>>;

// A number that is not finite is written as null, which the protocol allows.
inline void serve(const std::string &name, const Ops &ops, const json &conventions) {
  for (std::string line; std::getline(std::cin, line);) {
    json request = json::parse(line), reply = {{"id", request["id"]}};
    try {
      if (request["op"] == "hello") {
        reply["result"]["name"] = name;
        for (auto &[op, _] : ops) reply["result"]["ops"][op] = conventions;
      } else {
        reply["result"] = ops.at(request["op"])(request["args"]);
      }
    } catch (const std::exception &error) {
      reply["error"] = error.what();
    }
    std::cout << reply << std::endl;
  }
}
