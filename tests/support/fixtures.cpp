#include "support/fixtures.hpp"

namespace threadsift::testing {

Thread make_thread(std::string id, std::string title,
                   std::initializer_list<std::pair<std::string, std::string>> posts) {
    Thread thread{.id = std::move(id), .title = std::move(title)};
    for (const auto& [author, text] : posts) {
        thread.posts.push_back({.id = std::to_string(thread.posts.size() + 1), .author = author, .text = text});
    }
    return thread;
}

}  // namespace threadsift::testing
