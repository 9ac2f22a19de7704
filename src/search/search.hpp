// From a query to its results: quick scores pick a few hundred candidates, and a ranker puts them in order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/ranker.hpp"

namespace threadsift::search {

struct Request {
    std::string text;
    std::string body;           // more of the question
    std::vector<float> vector;  // the meaning of both; empty in `fast`
    Scope scope;
    std::optional<std::vector<DocumentId>> candidates;  // rank just these, and all of them
    std::size_t limit = 10;
};

struct Hit {
    DocumentId id;
    float score;
    float closeness = unknown;  // see Measured; unknown where no signals were needed
    SignalRow signals;
};

struct Results {
    Query query;
    std::vector<Hit> hits;  // best first; a longer list starts with the shorter one
};

Results search(const Index& index, const Ranker& ranker, const Request& request);

// All the candidates that the method would rank, with their signals but no scores, in order of document.
Results measure_candidates(const Index& index, Method method, Network network, const Request& request);

// The threads that have every keyword of the query in some form, in order of document.
std::vector<DocumentId> complete_matches(const Index& index, const Query& query, const Scope& scope);

}  // namespace threadsift::search
