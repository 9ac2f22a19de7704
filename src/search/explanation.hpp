#pragma once

#include "core/json.hpp"
#include "search/search.hpp"

namespace threadsift::search {

// Why a thread ranks where it does. `words` counts each word of the query in its title, opening post and replies;
// `reasons` says what moved the learned score most; `signals` holds the paper's, for its methods.
Json explain(const Index& index, const Ranker& ranker, const Query& query, const Hit& hit);

// As a few indented lines.
std::string describe_explanation(const Json& explanation);

}  // namespace threadsift::search
