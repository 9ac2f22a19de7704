#include "features/synonyms.hpp"

#include <algorithm>

#include "features/links.hpp"

namespace threadsift::features {
namespace {

// Where "cable" is "wire", a "balance cable" is a "balance wire".
void join_by_parts(std::span<const Form> forms, std::span<std::uint32_t> leaders) {
    ankerl::unordered_dense::map<Hash, Hash> standard;
    for (const auto [form, leader] : std::views::zip(forms, leaders))
        if (form.stems.size() == 1 && forms[leader].stems.size() == 1)
            standard.try_emplace(form.stems[0], forms[leader].stems[0]);
    ankerl::unordered_dense::map<Hash, std::uint32_t> by_parts;
    for (std::uint32_t i = 0; i < forms.size(); ++i) {
        leaders[i] = leaders[leaders[i]];
        const Form& form = forms[i];
        if (form.stems.size() == 1) continue;
        const auto head = standard.find(form.stems.back());
        Hash key = head == standard.end() ? form.stems.back() : head->second;
        for (const Hash stem : std::span(form.stems).first(form.stems.size() - 1)) key = combine(key, stem);
        const std::uint32_t first = by_parts.try_emplace(key, i).first->second;
        if (leaders[i] == i && forms[first].stems.back() != form.stems.back()) leaders[i] = leaders[first];
    }
}

}  // namespace

std::vector<std::uint32_t> find_synonyms(std::span<const Form> forms, const Knowledge& knowledge) {
    constexpr float close_to_leader = 0.68F;
    std::vector<std::vector<Link>> to_commoner = find_links(forms, knowledge);
    std::vector<std::uint32_t> leaders(forms.size());
    for (std::uint32_t i = 0; i < forms.size(); ++i) {
        std::ranges::stable_sort(to_commoner[i], std::greater(), &Link::strength);
        const auto link = std::ranges::find_if(to_commoner[i], [&](const Link& to) {
            const std::uint32_t leader = leaders[to.other];
            return to.strength >= Link::certain || leader == to.other ||
                   closeness(forms[i], forms[leader]) >= close_to_leader;
        });
        leaders[i] = link == to_commoner[i].end() ? i : leaders[link->other];
    }
    join_by_parts(forms, leaders);
    return leaders;
}

}  // namespace threadsift::features
