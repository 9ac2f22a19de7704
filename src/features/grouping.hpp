// The default way to group phrases: spellings into forms, forms into synonyms, synonyms into aspects.
#pragma once

#include <span>
#include <vector>

#include "features/forms.hpp"

namespace threadsift::features {

// For each phrase, the phrase that leads its synonyms and the one that leads its aspect. Either may be itself.
struct Grouping {
    std::vector<std::uint32_t> clusters;
    std::vector<std::uint32_t> aspects;
};

// The first `asked` phrases shape the aspects however rare they are.
Grouping group_phrases(std::span<const Phrase> phrases, const NamedTogether& named, const Knowledge& knowledge,
                       std::size_t asked = 0);

}  // namespace threadsift::features
