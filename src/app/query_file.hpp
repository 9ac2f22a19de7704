// Files of queries, one JSON object a line (docs/search.md).
#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/searcher.hpp"

namespace threadsift::app {

struct FiledQuery {
    std::string id;
    search::Request request;
    std::map<store::ThreadKey, int> grades;
};

// Threads that it names and the index lacks are left out, with a note. `source` says whose ids they are, or is empty.
std::vector<FiledQuery> read_queries(Session& session, const Path& path, const std::string& source = {});

// Throws a UsageError when it is too long.
void check_query_size(std::string_view query);

}  // namespace threadsift::app
