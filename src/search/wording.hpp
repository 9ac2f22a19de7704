// How a thread's words match the query's.
#pragma once

#include <span>
#include <vector>

#include "search/query.hpp"

namespace threadsift::search {

// All from 0 to 1. A keyword counts by its weight, and a `cover` is the share of the keywords that are there.
struct Wording {
    float title = 0;  // these four are BM25's curve
    float opening = 0;
    float replies = 0;
    float whole = 0;
    float likelihood = 0;  // the language model of the title and opening post, which replies cannot dilute; may pass 1
    float title_cover = 0;
    float lead_cover = 0;  // of the head, where later places count less
    float head_cover = 0;
    float whole_cover = 0;
    float plain_cover = 0;    // of the head, with each word counting the same
    float numeric_cover = 0;  // the part of head_cover that numbers and codes make up
    float worst_miss = 0;     // the largest share that one keyword has of those that the head lacks
    float title_focus = 0;    // the share of the title that is keywords
    float title_letters = 0;  // the overlap of the title's runs of three letters with the query's
    float title_grammar = 0;  // the share of all the query's terms, function words too, that the title has
    float title_phrases = 0;  // the share of the query's pairs of terms that stand in the same order
    float head_phrases = 0;
    float nearness = 0;  // the share of the pairs of keywords that stand close together in the head
};

std::vector<Wording> match_wording(const Index& index, const Query& query, std::span<const DocumentId> candidates);

}  // namespace threadsift::search
