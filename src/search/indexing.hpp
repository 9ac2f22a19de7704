#pragma once

#include <span>

#include "core/models.hpp"
#include "core/progress.hpp"
#include "store/threads.hpp"

namespace threadsift::search {

Path index_folder(const store::Workspace& workspace);

// Adds or replaces the threads, whose keys rise. With `rebuild` they are the whole index.
void update_index(store::Workspace& workspace, std::span<const store::ThreadKey> changed, bool rebuild,
                  const Models& models, const Progress& progress);

}  // namespace threadsift::search
