// A short vector for each common word, so that `fast` knows that a "sprocket" is much like a "pulley" without the
// encoder.
//
// It is the encoder's vector of the word alone, reduced to its principal components.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "core/json.hpp"
#include "text/encoder.hpp"
#include "text/tokens.hpp"

namespace threadsift::features {

class WordVectors {
public:
    static constexpr std::size_t size = 96;
    static constexpr float unit = 256;  // the length of a vector
    using Vector = std::array<std::int8_t, size>;

    // `words` are folded, the commonest first.
    WordVectors(std::span<const std::string> words, const text::Encoder& encoder);
    explicit WordVectors(const Json& saved);  // models.load("words")
    Json save() const;

    // The place of the word among all, the commonest first; failing that, of the commonest word with its stem.
    std::optional<std::uint32_t> rank_of(const text::Token& token) const;
    std::optional<std::uint32_t> exact_rank_of(Hash word) const;
    const Vector& vector(std::uint32_t rank) const { return vectors_[rank]; }

    // Whether the encoder's vocabulary holds the word whole, which it does for no misspelling.
    bool is_dictionary_word(std::string_view folded) const;
    // The mean of the encoder's vectors of all words: what every short phrase has in common.
    const text::Vector& centre() const { return centre_; }

    // Tells one table from another, for the models that were fitted with it.
    Hash fingerprint() const;

private:
    struct Key {
        std::uint32_t word;
        std::uint32_t stem;
    };

    void index();

    std::vector<Key> keys_;
    std::vector<Vector> vectors_;
    std::vector<std::uint8_t> in_dictionary_;
    text::Vector centre_;
    ankerl::unordered_dense::map<std::uint32_t, std::uint32_t> by_word_;
    ankerl::unordered_dense::map<std::uint32_t, std::uint32_t> by_stem_;
};

}  // namespace threadsift::features
