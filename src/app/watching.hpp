// Saved queries, products and problems to be told about.
#pragma once

#include <string>

#include "app/session.hpp"

namespace threadsift::app {

// `type` is "query", "product" or "problem". Returns its id; saving the same again changes nothing.
std::int64_t save_watch(Session& session, std::string_view type, const std::string& value);

// Logs one alert for each watch that has something new.
void raise_watches(Session& session);

}  // namespace threadsift::app
