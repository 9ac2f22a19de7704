// The forum's own other names for things, from its groups of features.
#pragma once

#include <span>
#include <vector>

#include "store/workspace.hpp"
#include "text/tokens.hpp"

namespace threadsift::search {

inline constexpr std::size_t max_phrase_terms = 3;

// A term that another name of the phrase has in place of the phrase's own.
struct Synonym {
    Hash phrase;
    Hash term;
};

// In order of phrase.
std::vector<Synonym> gather_synonyms(store::Workspace& workspace);

std::span<const Synonym> synonyms_of(std::span<const Synonym> synonyms, std::span<const text::Token> phrase);

}  // namespace threadsift::search
