// What each word counts as when reports are compared and named (data/problem_words.txt).
#pragma once

#include <cstdint>

#include "text/tokens.hpp"

namespace threadsift::problems {

struct Word {
    enum class Type : std::uint8_t {
        boundary,  // punctuation, a bare number or filler
        glue,      // a function word
        negation,
        subject,
        fault,
    };

    Type type;
    std::uint32_t term = 0;  // the same for all the words that mean one thing

    bool is_content() const { return type >= Type::subject; }
};

Word look_up(const text::Token& token);

// The term for "not" with this one, as in "won't start".
inline std::uint32_t negated(std::uint32_t term) { return static_cast<std::uint32_t>(combine("not"_hash, term)); }

Hash lexicon_stamp();

}  // namespace threadsift::problems
