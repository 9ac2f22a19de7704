#include "core/json.hpp"

#include <cmath>

namespace threadsift {

std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

const Json& member(const Json& object, std::string_view key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

Json parse_json(std::string_view text) { return Json::parse(text); }

double rounded(double value) { return std::round(value * 1e4) / 1e4; }

}  // namespace threadsift
