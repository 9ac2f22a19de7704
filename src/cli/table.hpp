#pragma once

#include <span>
#include <string>

#include "app/verb.hpp"

namespace threadsift::cli {

std::string draw_table(std::span<const app::Column> columns, std::span<const Json> rows);

// One "key: value" line for each key.
std::string draw_fields(const Json& row);

}  // namespace threadsift::cli
