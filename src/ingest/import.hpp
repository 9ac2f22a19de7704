#pragma once

#include <span>

#include "ingest/intake.hpp"

namespace threadsift::ingest {

// Reads files, folders, archives and "-" in one transaction: after an Error the workspace is as it was.
ImportReport import_paths(std::span<const Path> paths, const ImportOptions& options,
                          const std::function<store::Workspace&()>& open_workspace, const Progress& progress = {});

}  // namespace threadsift::ingest
