// The forum's own other names for things.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <ankerl/unordered_dense.h>

#include "text/tokens.hpp"

namespace threadsift::search {

class Synonyms {
public:
    static constexpr std::size_t max_phrase_terms = 3;

    // Phrases that mean the same, the commonest first.
    void add_group(std::span<const std::string> phrases);

    // The terms that other names of this phrase have in place of its own.
    std::span<const Hash> other_terms(std::span<const text::Token> phrase) const;

private:
    ankerl::unordered_dense::map<Hash, std::vector<Hash>> others_;
};

}  // namespace threadsift::search
