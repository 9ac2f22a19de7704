// The rows of problem_rows.hpp, for people.
#pragma once

#include <string>

#include "core/json.hpp"

namespace threadsift::app {

// Two lines: its id and name, then its figures.
std::string describe_problem(const Json& row);
std::string describe_problem_in_full(const Json& row);

// One line.
std::string describe_alert(const Json& row);

}  // namespace threadsift::app
