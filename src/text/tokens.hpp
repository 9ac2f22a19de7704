#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"

namespace threadsift::text {

enum class TokenKind : std::uint8_t {
    word,
    number,       // 12, 3.5, 10,000
    code,         // letters with digits, kept whole: P0420, 0x80070057, v2.1.3, AB-1234
    punctuation,  // one mark or symbol; a run of the same mark is one token
};

struct Token {
    Hash word = 0;            // hash_word(fold(spelling)): "Won't" and "wont" are both "wont"_hash
    Hash stem = 0;            // hash_word(stem(fold(spelling)))
    std::uint32_t begin = 0;  // bytes of the text
    std::uint32_t end = 0;
    TokenKind kind = TokenKind::word;
    bool stop = false;    // a function word, such as "the" or "not"
    bool quoted = false;  // between quotation marks within the author's sentence; set by read_passage

    bool is_term() const { return kind != TokenKind::punctuation; }
    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

// Appends the tokens of text[begin, end). Scripts written without spaces give one token a character.
void tokenize(std::string_view text, std::size_t begin, std::size_t end, std::vector<Token>& tokens);
std::vector<Token> tokenize(std::string_view text);

// Lower case, without accents and apostrophes.
std::string fold(std::string_view spelling);

// The Porter stem of a folded word. Anything but plain letters is returned as it is.
std::string stem(std::string_view folded);

}  // namespace threadsift::text
