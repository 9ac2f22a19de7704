#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "text/tagger.hpp"

namespace threadsift::text {

// The tokens [first, last).
struct NounPhrase {
    std::uint32_t first;
    std::uint32_t last;

    bool operator==(const NounPhrase&) const = default;
};

// Each longest run of modifiers and nouns that ends in a noun, without its determiner, from one sentence's tags.
std::vector<NounPhrase> noun_phrases(std::span<const Tag> tags);

}  // namespace threadsift::text
