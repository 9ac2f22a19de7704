#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "core/files.hpp"
#include "core/thread.hpp"

namespace threadsift::testing {

// Removed, with all that it holds, at the end of the test.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

// Posts are {author, text}, and get the ids "1", "2" and so on.
Thread make_thread(std::string id, std::string title, std::initializer_list<std::pair<std::string, std::string>> posts);

}  // namespace threadsift::testing
