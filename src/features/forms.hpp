// A form is all the spellings of one name, with what is known of its meaning.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "features/forum_words.hpp"
#include "features/spellings.hpp"

namespace threadsift::features {

struct Phrase {
    std::string text;
    std::uint32_t threads = 0;
    text::Vector encoded;  // empty in `fast`, and for rare phrases
};

// Each vector is of unit length, or all zero when nothing is known.
struct Form {
    std::vector<std::uint32_t> phrases;  // the first is the commonest
    std::uint32_t threads = 0;
    std::vector<Words> names;  // its common spellings, where their words differ
    Words words;               // of the commonest
    std::vector<Hash> stems;
    text::Vector meaning;  // from the word vectors
    text::Vector context;  // from the forum
    text::Vector encoded;  // from the encoder; may be empty
    bool known = true;     // every word has a vector
};

// For some of the threads, the places of the phrases that each names.
using NamedTogether = std::vector<std::vector<std::uint32_t>>;

// What grouping draws on.
struct Knowledge {
    const WordVectors& vectors;
    const ForumWords& forum;
    const Variants& variants;
};

// The commonest first.
std::vector<Form> forms_of(std::span<const Phrase> phrases, const Knowledge& knowledge);

}  // namespace threadsift::features
