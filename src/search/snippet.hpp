// The few lines that stand for a thread in the results.
#pragma once

#include <string>
#include <vector>

#include "search/query.hpp"
#include "store/threads.hpp"

namespace threadsift::search {

struct Snippet {
    std::string text;
    std::size_t post = 0;
    bool is_fix = false;  // otherwise it is the passage that best matches the query
};

Snippet snippet_of(const Index& index, const Query& query, const store::StoredThread& stored);

// The words of the text that match the query, each once, as they are written there.
std::vector<std::string> matching_words(const Query& query, std::string_view text);

}  // namespace threadsift::search
