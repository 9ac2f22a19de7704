#pragma once

#include <span>
#include <vector>

#include "store/threads.hpp"

namespace threadsift::app {

// Each thread as `export` writes it: with its own analysis, and what the whole-forum stages say of it.
std::vector<Json> export_rows(store::Workspace& workspace, std::span<const store::StoredThread> threads);

}  // namespace threadsift::app
