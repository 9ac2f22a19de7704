#include "features/grouping.hpp"

#include <algorithm>

#include "features/aspects.hpp"
#include "features/synonyms.hpp"

namespace threadsift::features {

Grouping group_phrases(std::span<const Phrase> phrases, const NamedTogether& named, const Knowledge& knowledge,
                       std::size_t asked) {
    const std::vector<Form> forms = forms_of(phrases, knowledge);
    const std::vector<std::uint32_t> leaders = find_synonyms(forms, knowledge);

    std::vector<char> is_asked(forms.size());
    std::vector<std::uint32_t> threads(forms.size());
    std::vector<const Form*> heads;
    for (std::uint32_t i = 0; i < forms.size(); ++i) {
        if (leaders[i] == i) heads.push_back(&forms[i]);
        if (std::ranges::min(forms[i].phrases) < asked) is_asked[leaders[i]] = 1;
        threads[leaders[i]] += forms[i].threads;
    }
    const auto index_of = [&](const Form* form) { return form - forms.data(); };
    std::ranges::stable_sort(heads, std::greater(), [&](const Form* form) {
        return std::pair(is_asked[index_of(form)], threads[index_of(form)]);
    });
    std::vector<std::uint32_t> head_places(forms.size());
    for (std::uint32_t place = 0; place < heads.size(); ++place) head_places[index_of(heads[place])] = place;
    std::vector<std::uint32_t> places(phrases.size());
    for (const auto [form, leader] : std::views::zip(forms, leaders))
        for (const std::uint32_t phrase : form.phrases) places[phrase] = head_places[leader];
    NamedTogether heads_named = named;
    for (std::uint32_t& phrase : heads_named | std::views::join) phrase = places[phrase];

    std::vector<const Form*> aspect_of(forms.size());
    for (const auto [head, aspect] : std::views::zip(heads, find_aspects(heads, heads_named)))
        aspect_of[index_of(head)] = heads[aspect];

    Grouping grouping{std::vector<std::uint32_t>(phrases.size()), std::vector<std::uint32_t>(phrases.size())};
    for (const auto [form, leader] : std::views::zip(forms, leaders)) {
        for (const std::uint32_t phrase : form.phrases) {
            grouping.clusters[phrase] = forms[leader].phrases.front();
            grouping.aspects[phrase] = aspect_of[leader]->phrases.front();
        }
    }
    return grouping;
}

}  // namespace threadsift::features
