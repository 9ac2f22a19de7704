// One title or post, with the author's own words told apart from what they quote, paste or link to.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "text/tokens.hpp"

namespace threadsift::text {

// Markdown or BBCode that is not the author's prose, in bytes of the text.
struct Aside {
    enum class Type : std::uint8_t { quote, code, link };

    Type type;
    std::uint32_t begin;
    std::uint32_t end;
};

// The tokens [first, last) of a passage. Never empty.
struct Sentence {
    std::uint32_t first;
    std::uint32_t last;
};

struct Passage {
    std::string_view text;      // not owned
    std::vector<Token> tokens;  // the author's own words and punctuation; none for a placeholder such as "[removed]"
    std::vector<Sentence> sentences;
    std::vector<Aside> asides;  // in order, never overlapping

    std::span<const Token> tokens_of(Sentence sentence) const {
        return std::span(tokens).subspan(sentence.first, sentence.last - sentence.first);
    }
    std::string_view text_of(Sentence sentence) const {
        return text.substr(tokens[sentence.first].begin, tokens[sentence.last - 1].end - tokens[sentence.first].begin);
    }
};

Passage read_passage(std::string_view text);

// The same without its sentences, and with no token marked as quoted.
Passage read_words(std::string_view text);

// The text without its quotes, code and links.
std::string own_words(const Passage& passage);

}  // namespace threadsift::text
