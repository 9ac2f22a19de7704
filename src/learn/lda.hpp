// Latent Dirichlet allocation by collapsed Gibbs sampling (Griffiths and Steyvers, 2004). The model is the mean of the
// last third of the samples.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/json.hpp"

namespace threadsift::learn {

// Words as numbers below the size of the vocabulary, repeats included.
using Document = std::vector<std::uint32_t>;

struct LdaOptions {
    std::uint32_t topics = 40;
    float alpha = 0.1F;  // the prior of each topic in a document
    float beta = 0.01F;  // the prior of each word in a topic
    int sweeps = 50;
    std::uint64_t seed = 1;
};

// Safe to use from many threads at once.
class Lda {
public:
    Lda() = default;
    Lda(std::span<const Document> documents, std::uint32_t words, const LdaOptions& options = {});
    explicit Lda(const Json& saved);
    Json save() const;

    std::uint32_t topics() const { return topics_; }

    // P(word | topic) for each topic.
    std::span<const float> likelihoods(std::uint32_t word) const;
    // P(topic | word) for each topic.
    std::vector<float> topics_of_word(std::uint32_t word) const;
    // P(topic | document), for any document. It takes expectations in place of samples, so it needs no seed.
    std::vector<float> topics_of(std::span<const std::uint32_t> document) const;

    // Of every second word of each document, given the topics of the others. Lower is better.
    double perplexity(std::span<const Document> documents) const;

private:
    std::uint32_t topics_ = 0;
    float alpha_ = 0;
    std::vector<float> likelihoods_;
    std::vector<float> sizes_;  // words in each topic
};

// The number of topics with the lowest perplexity on a tenth of the documents that is held out.
std::uint32_t choose_topics(std::span<const Document> documents, std::uint32_t words,
                            std::span<const std::uint32_t> choices, const LdaOptions& options = {});

}  // namespace threadsift::learn
