// JSON as files hold it: an object a line, one object, an array of objects, or several of these in a row.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/json.hpp"
#include "ingest/records.hpp"

namespace threadsift::ingest {

// Cuts out the objects, those of outermost arrays included, so that a file of any size streams.
Cutter json_cutter(Input& input);

// The first few objects that parse, without taking them from the input. Throws when the very first is cut off.
std::vector<Json> peek_json_records(Input& input);

// Throws an Error for JSON past the limits of nesting, keys or values.
void check_json_limits(std::string_view text);

// Throws an Error for what is not JSON, or is past those limits.
Json parse_record(std::string_view text);

// A file that went through a table may hold 7.0 or "7" for 7, so these take all three.

// A member that is text or a whole number, as text; else empty.
std::string text_at(const Json& object, std::string_view key);
std::optional<double> number_at(const Json& object, std::string_view key);
// A member that is a count; else 0.
std::size_t count_at(const Json& object, std::string_view key);
bool is_true(const Json& object, std::string_view key);
// A member that is an array; else an empty one.
const Json& list_at(const Json& object, std::string_view key);
// A member that is a time, as ISO 8601; else empty. Throws when its day and month could be either way round.
std::string time_at(const Json& object, std::string_view key);

}  // namespace threadsift::ingest
