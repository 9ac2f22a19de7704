// What somebody typed, read in the light of the forum. Any text is a query: no character has a special meaning.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "search/index.hpp"

namespace threadsift::search {

struct WeightedTerm {
    Hash term;
    float weight;
};

// The terms as they were typed, with their counts. Function words count only when there is nothing else.
std::vector<WeightedTerm> plain_terms(std::string_view text, std::string_view body);

// In falling order of bound.
template <class Scorer>
std::vector<Scorer> scorers_for(const Index& index, std::span<const WeightedTerm> terms) {
    std::vector<Scorer> scorers;
    for (const auto& [term, weight] : terms) scorers.emplace_back(index, term, weight);
    std::ranges::stable_sort(scorers, std::greater(), &Scorer::bound);
    return scorers;
}

// One thing that the query mentions.
struct Keyword {
    // A form that is less sure than this is only a part of the thing.
    static constexpr float same_thing = 0.5F;

    std::string spelling;
    std::string corrected;  // what it is taken to mean, when that is another word
    // The term itself, then its corrections, completions, other ways to write it and synonyms, each with how surely
    // it means the same.
    std::vector<WeightedTerm> forms;
    float emphasis = 0;  // 1 in the query's own line, and less in its body
    float idf = 0;
    float topicality = 0;
    bool numeric = false;

    float weight() const { return emphasis * idf; }
    float topical_weight() const { return weight() * topicality; }
};

struct Query {
    std::vector<Keyword> keywords;
    std::vector<WeightedTerm> plain;
    std::vector<Hash> line;  // every term of the query's own line, in order
    std::string folded_line;
    std::vector<float> vector;  // its meaning; empty in `fast`
};

// `guessed` corrects words that the forum hardly uses, and completes such a word at the very end.
enum class Spelling { guessed, as_typed };

Query read_query(const Index& index, std::string_view text, std::string_view body,
                 Spelling spelling = Spelling::guessed);

// Every form of every keyword, weighted for the Fielded scorer.
std::vector<WeightedTerm> weighted_forms(const Index& index, const Query& query);

}  // namespace threadsift::search
