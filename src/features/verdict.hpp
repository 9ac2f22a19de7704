// What a method says of a phrase, in a form in which all methods can be compared.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/thread.hpp"
#include "learn/metrics.hpp"
#include "text/tokens.hpp"

namespace threadsift::features {

// A thread with its labelled features. It points into the thread.
struct LabelledThread {
    const Thread* thread;
    std::vector<std::string> features;
};

constexpr bool is_content(const text::Token& token) {
    return token.kind != text::TokenKind::punctuation && !token.stop;
}

// Names a phrase by its stems without stop words, as the paper matches phrases.
Hash content_key(std::span<const text::Token> tokens);

// The distinct keys of the phrases.
std::vector<Hash> keys_of(std::span<const std::string> phrases, Hash (*key_of)(std::span<const text::Token>));

struct Verdict {
    Hash phrase;  // by content_key
    float chance;
    bool chosen;
};
using Verdicts = std::vector<std::vector<Verdict>>;  // for each thread

// Counts, over distinct phrases, what was said against what was labelled.
void count_matches(learn::Confusion& counts, std::span<const Hash> labelled, std::span<const Hash> said);
learn::Confusion count_chosen(std::span<const LabelledThread> threads, const Verdicts& verdicts);

}  // namespace threadsift::features
