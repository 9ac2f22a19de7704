// How like the query a thread is as a whole, and how like the best matches. The second finds threads that say the
// same in other words, since the best matches hold those words too (pseudo-relevance feedback).
#pragma once

#include <span>
#include <vector>

#include "search/query.hpp"

namespace threadsift::search {

// Cosines. Those of meaning are unknown without the query's vector.
struct Likeness {
    float words = 0;      // of the head's TF-IDF with the query's
    float gist = 0;       // of the sums of their words' senses
    float kin_cover = 0;  // of each keyword with the nearest word early in the head, averaged
    float words_to_best = 0;
    float title_to_best = 0;
    float both_defects = 0;  // not a cosine: the chance that it and the best matches report defects
    float meaning = unknown;
    float meaning_to_best = unknown;
    float meaning_in_contrast = unknown;  // with what all the candidates share taken away
};

// `match` says, from 0 to 1, how well each candidate's wording matches.
std::vector<Likeness> measure_likeness(const Index& index, const Query& query, std::span<const DocumentId> candidates,
                                       std::span<const float> match);

}  // namespace threadsift::search
