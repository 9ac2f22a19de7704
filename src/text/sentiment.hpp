// The tone of a sentence: whether it praises or complains, and whether it gives an opinion at all.
#pragma once

#include <span>
#include <vector>

#include "core/models.hpp"
#include "learn/logistic.hpp"
#include "text/tokens.hpp"

namespace threadsift::text {

// Logistic regression on words and pairs of words, for one yes-or-no question about a sentence.
class SentenceModel {
public:
    SentenceModel(std::span<const std::vector<Token>> sentences, std::span<const int> labels);
    explicit SentenceModel(const Json& saved);
    Json save() const;

    float probability(std::span<const Token> sentence) const;
    // What the word alone adds to the log odds.
    float weight(const Token& word) const;

private:
    learn::Vocabulary vocabulary_;
    learn::Logistic logistic_;
};

// Safe to use from many threads at once.
class Sentiment {
public:
    // It reads the models "sentiment" and "subjectivity".
    explicit Sentiment(const Models& models);

    // From -1 for a complaint to 1 for praise.
    float tone(std::span<const Token> sentence) const;
    // -1, 1, or 0 when the tone is not clear. The training data has no neutral class, so doubt stands for it.
    int polarity(std::span<const Token> sentence) const;
    bool is_subjective(std::span<const Token> sentence) const;
    // Whether the word carries a clear tone by itself: "great", "flimsy".
    bool is_emotional(const Token& word) const;

private:
    SentenceModel positive_;
    SentenceModel subjective_;
};

}  // namespace threadsift::text
