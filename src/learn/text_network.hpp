// A small convolutional network for short texts (Kim, 2014): word vectors, filters over three words at a time, the
// strongest response of each filter, and one hidden layer. Unlike a bag of n-grams, it can tell what a phrase does
// when it has only seen similar ones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/json.hpp"

namespace threadsift::learn {

struct TextExample {
    std::vector<std::uint32_t> words;  // 0 stands for any unknown word
    std::vector<float> context;        // other inputs, each of about unit size
    int label = -1;                    // its class, or -1 when that is not known
    std::vector<float> answers;        // to further yes-or-no questions: 1, 0, or NaN when not known
};

struct TextNetworkShape {
    std::uint32_t words = 1;
    std::uint32_t context = 0;
    std::uint32_t classes = 2;
    std::uint32_t questions = 0;
};

class TextNetwork {
public:
    static constexpr int word_size = 40;

    TextNetwork() = default;
    // `word_vectors` is where learning starts: word_size numbers for each word, or none to start at random.
    TextNetwork(std::span<const TextExample* const> examples, TextNetworkShape shape,
                std::span<const float> word_vectors, std::uint64_t seed);
    explicit TextNetwork(const Json& saved);
    Json save() const;

    // A score for each class, then the log odds of each question.
    std::vector<float> scores(const TextExample& example) const;
    // The same, as learning works it out: without the table, and so many times slower.
    std::vector<float> plain_scores(const TextExample& example) const;

private:
    void tabulate();

    TextNetworkShape shape_;
    std::vector<float> word_vectors_;
    std::vector<float> layers_;
    std::vector<float> responses_;  // of each filter to each word in each of the three places
};

// Shortens long vectors, one for each word, to their word_size principal components.
std::vector<float> principal_word_vectors(std::span<const std::vector<float>> vectors);

}  // namespace threadsift::learn
