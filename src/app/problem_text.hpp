// The rows of problem_rows.hpp, for people.
#pragma once

#include <string>

#include "core/json.hpp"

namespace threadsift::app {

// "1 person", "12 people".
std::string people(std::size_t count);

// Of a problem or an alert: "under 0.1 expected".
std::string expectation_of(const Json& row);

// Two lines: its id and name, then its figures.
std::string describe_problem(const Json& row);
std::string describe_problem_in_full(const Json& row);

// One line.
std::string describe_alert(const Json& row);

}  // namespace threadsift::app
