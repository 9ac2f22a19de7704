#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

namespace threadsift {

// Keeps keys in their order, so finding a key is linear: hold large tables in arrays.
using Json = nlohmann::ordered_json;

// One line of JSON. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& value);

// The same as Json::parse, compiled once.
Json parse_json(std::string_view text);

// The member `key` of an object; null when there is none, or when `object` is no object.
const Json& member(const Json& object, std::string_view key);

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

// To four decimals, for probabilities and scores in results.
double rounded(double value);

}  // namespace threadsift
