// What each word counts as when reports are compared and named (data/problem_words.txt).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "text/tokens.hpp"

namespace threadsift::problems {

// A term's id carries in its two lowest bits what it tells of a fault. "Overheats" tells both.
inline constexpr std::uint32_t tells_what = 1;
inline constexpr std::uint32_t tells_how = 2;

constexpr std::uint32_t term_id(Hash hash, std::uint32_t tells = 0) {
    return (static_cast<std::uint32_t>(hash) & ~(tells_what | tells_how)) | tells;
}

struct Word {
    enum class Type : std::uint8_t {
        boundary,  // punctuation, a bare number or filler
        glue,      // a function word
        negation,
        content,
    };

    Type type;
    std::uint32_t term = 0;  // the same for all the words that mean one thing

    bool is_content() const { return type == Type::content; }
    bool is_subject() const { return is_content() && (term & tells_what) != 0; }
    bool is_fault() const { return is_content() && (term & tells_how) != 0; }
};

Word look_up(const text::Token& token);

// One for each token. Here "not working" and "stopped working" are the fault that "dead" is, and both words of
// "air bag" are "airbag".
std::vector<Word> read_words(std::span<const text::Token> tokens);

// The term for "not" with this one, as in "won't start".
constexpr std::uint32_t negated(std::uint32_t term) { return term_id(combine("not"_hash, term), tells_how); }

Hash lexicon_stamp();

}  // namespace threadsift::problems
