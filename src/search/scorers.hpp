// What one term of the query adds to a thread's score. Each scorer is made for one term, never gives less than 0, and
// never more than its `bound`.
#pragma once

#include <cmath>

#include "search/index.hpp"

namespace threadsift::search {

// BM25's curve for a count in a text of some length, from 0 to 1.
class Saturation {
public:
    Saturation(float k1, float b, float mean_length) : base_(k1 * (1 - b)), slope_(k1 * b / mean_length) {}

    float operator()(int count, float length) const {
        return static_cast<float>(count) / (static_cast<float>(count) + base_ + slope_ * length);
    }

private:
    float base_;
    float slope_;
};

// Okapi BM25 on the whole thread, with the constants of Jiao's section 4.3.2.
struct Bm25 {
    static constexpr float k1 = 2;
    static constexpr float b = 0.5;

    Bm25(const Index& index, Hash term, float weight)
        : term(term),
          bound(weight * index.idf(index.statistics(term).threads) * (k1 + 1)),
          saturation(k1, b, index.mean_lengths().whole) {}

    float operator()(Posting posting, const Lengths& lengths) const {
        return bound * saturation(posting.total(), lengths.whole);
    }

    Hash term;
    float bound;
    Saturation saturation;
};

// The smoothed language model of the same section: the log of (1 - λ) P(term | thread) + λ P(term | forum), less that
// of a thread without the term, which leaves the order as it is.
struct LanguageModel {
    static constexpr float lambda = 0.5;

    LanguageModel(const Index& index, Hash term, float weight)
        : term(term),
          weight(weight),
          rarity((1 - lambda) / lambda * static_cast<float>(index.totals().terms) /
                 std::max(1.F, index.statistics(term).occurrences)),
          bound(weight * std::log1p(rarity)) {}

    float operator()(Posting posting, const Lengths& lengths) const {
        return weight * std::log1p(rarity * static_cast<float>(posting.total()) / std::max(1.F, lengths.whole));
    }

    Hash term;
    float weight;
    float rarity;
    float bound;
};

// BM25's curves for the title, the opening post and the whole thread, mixed. It picks the default ranker's candidates.
struct Fielded {
    // `weight` includes the term's rarity.
    Fielded(const Index& index, Hash term, float weight)
        : term(term),
          bound(weight),
          title(0.6F, 0.6F, index.mean_lengths().title),
          opening(1.2F, 0.6F, index.mean_lengths().opening),
          whole(1.5F, 0.6F, index.mean_lengths().whole) {}

    float operator()(Posting posting, const Lengths& lengths) const {
        return bound *
               (0.35F * title(posting.title, lengths.title) + 0.15F * opening(posting.opening, lengths.opening) +
                0.5F * whole(posting.total(), lengths.whole));
    }

    Hash term;
    float bound;
    Saturation title;
    Saturation opening;
    Saturation whole;
};

template <class Scorer>
float score_of(const Index& index, const std::vector<Scorer>& scorers, DocumentId id) {
    float score = 0;
    for (const Scorer& scorer : scorers) score += scorer(index.posting(scorer.term, id), index.lengths(id));
    return score;
}

}  // namespace threadsift::search
