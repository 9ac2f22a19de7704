#pragma once

#include "core/files.hpp"

namespace threadsift {

// A new folder that only its owner can read. It is removed, with all that it holds, when this object goes.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace threadsift
