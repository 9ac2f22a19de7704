#include "search/terms.hpp"

namespace threadsift::search {
namespace {

std::vector<text::Token> keep_terms(std::vector<text::Token> tokens, std::string_view text) {
    std::size_t kept = 0;
    for (text::Token& token : tokens) {
        if (token.kind == text::TokenKind::code && token.in(text).contains('-'))
            token.stem = term_of(text::fold(token.in(text)));
        tokens[kept] = token;
        kept += token.is_term();
    }
    tokens.resize(kept);
    return tokens;
}

}  // namespace

std::vector<text::Token> terms_of(std::string_view text) { return keep_terms(text::tokenize(text), text); }

std::vector<text::Token> terms_of(text::Passage passage) {
    std::vector<text::Token> tokens = std::move(passage.tokens);
    for (const text::Aside& aside : passage.asides) {
        if (aside.type != text::Aside::Type::link) text::tokenize(passage.text, aside.begin, aside.end, tokens);
    }
    return keep_terms(std::move(tokens), passage.text);
}

Hash term_of(std::string_view folded) {
    std::string plain(folded);
    std::erase(plain, '-');
    return hash_word(text::stem(plain));
}

std::uint32_t letters_of(std::string_view folded) {
    std::uint32_t letters = 0;
    for (const char byte : folded) letters |= 1U << (static_cast<unsigned char>(byte) % 32);
    return letters;
}

}  // namespace threadsift::search
