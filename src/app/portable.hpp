// Analyses that are made without a workspace, on any machine, and taken into one later without being made again.
#pragma once

#include <span>
#include <string>

#include "app/analyzer.hpp"

namespace threadsift::app {

// From a line of the thread format to the row that `export` would give, but for its problem. With `loadable`, the
// row also has `computed`, for load_analyses.
Json analyze_alone(const Analyzer& analyzer, std::string_view line, bool loadable);

// Stores the analyses of such rows, whose threads have been imported, and returns how many. It passes over one whose
// thread is not the very one that the workspace holds, or whose `computed` is missing or altered.
std::size_t load_analyses(store::Workspace& workspace, std::span<const std::string> lines);

}  // namespace threadsift::app
