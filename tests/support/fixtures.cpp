#include "support/fixtures.hpp"

#include <unistd.h>

#include "core/error.hpp"

namespace threadsift::testing {

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "threadsift-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error("cannot make {}", name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Thread make_thread(std::string id, std::string title,
                   std::initializer_list<std::pair<std::string, std::string>> posts) {
    Thread thread{.id = std::move(id), .title = std::move(title)};
    for (const auto& [author, text] : posts) {
        thread.posts.push_back({.id = std::to_string(thread.posts.size() + 1), .author = author, .text = text});
    }
    return thread;
}

}  // namespace threadsift::testing
