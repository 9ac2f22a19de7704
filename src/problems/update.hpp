// The problems' part of `analyze`.
#pragma once

#include <span>

#include "problems/report.hpp"

namespace threadsift::problems {

// Groups all the reports anew, keeping ids and edits.
void rebuild_problems(store::Workspace& workspace, bool with_vectors);

// Fits the threads, which are in rising order, into the problems as they are.
void extend_problems(store::Workspace& workspace, std::span<const ThreadKey> changed);

}  // namespace threadsift::problems
