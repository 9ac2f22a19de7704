#pragma once

#include <string>

#include "app/verb.hpp"

namespace threadsift::app {

// One self-contained page, for the arguments of the verb `report`.
std::string report_html(Session& session, const Arguments& arguments);

}  // namespace threadsift::app
