#include "text/noun_phrases.hpp"

namespace threadsift::text {

std::vector<NounPhrase> noun_phrases(std::span<const Tag> tags) {
    std::vector<NounPhrase> phrases;
    NounPhrase open{0, 0};
    const auto start_at = [&](std::uint32_t first) {
        if (open.last > open.first) phrases.push_back(open);
        open = {first, first};
    };
    for (std::uint32_t i = 0; i < tags.size(); ++i) {
        const Tag tag = tags[i];
        const bool after_hyphen = i > 0 && tags[i - 1] == Tag::HYPH;
        const bool before_hyphen = i + 1 < tags.size() && tags[i + 1] == Tag::HYPH;
        const bool after_modifier =
            i > 0 && (tags[i - 1] == Tag::DT || tags[i - 1] == Tag::PRPS || is_adjective(tags[i - 1]));
        const bool participle = (tag == Tag::VBN || tag == Tag::VBG) && after_modifier;
        if (is_noun(tag))
            open.last = i + 1;
        else if (after_hyphen || before_hyphen || (tag == Tag::HYPH && i > open.first))
            continue;
        else if (!is_adjective(tag) && tag != Tag::CD && !participle)
            start_at(i + 1);
        else if (open.last > open.first)
            start_at(i);
    }
    start_at(0);
    return phrases;
}

}  // namespace threadsift::text
