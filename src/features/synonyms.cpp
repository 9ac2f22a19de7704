#include "features/synonyms.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "core/strings.hpp"
#include "learn/neighbours.hpp"

namespace threadsift::features {
namespace {

// Of rarer forms too little is known to link them by meaning alone.
constexpr std::size_t forms_linked_by_meaning = 10'000;

// How close in meaning two forms must be, by what else speaks for a link.
constexpr float close_with_same_stems = 0.45F;
constexpr float close_with_initials = 0.3F;
constexpr float close_with_clipping = 0.45F;
constexpr float close_with_one_word_more = 0.72F;
constexpr float close_alone = 0.68F;
constexpr float close_to_leader = 0.5F;
constexpr float context_alone = 0.3F;

// Words that add nothing to the name before them: a "brake system" is the "brakes".
bool is_empty_head(std::string_view word) {
    static constexpr std::array<std::string_view, 12> heads{"system",    "assembly", "unit",          "module",
                                                            "feature",   "function", "functionality", "part",
                                                            "component", "issue",    "problem",       "file"};
    return std::ranges::any_of(heads, [&](std::string_view head) {
        return word == head || (word.starts_with(head) && word.substr(head.size()) == "s");
    });
}

// A "controller" is not "control", nor a "generator" "general", though Porter gives each pair one stem.
bool names_a_doer(std::string_view word) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return word.ends_with("er") || word.ends_with("or");
}

Hash stems_key(std::span<const Hash> stems) {
    Hash key = 0;  // a sum, so that "size of screen" meets "screen size"
    for (const Hash stem : stems) key += stem == "of"_hash ? 0 : combine(stem, 1);
    return key;
}

bool are_encoded(const Form& one, const Form& other) { return !one.encoded.empty() && !other.encoded.empty(); }

float closeness(const Form& one, const Form& other) {
    return are_encoded(one, other) ? text::dot(one.encoded, other.encoded) : text::dot(one.meaning, other.meaning);
}

struct Link {
    std::uint32_t other;
    float strength;  // `certain` or more needs no check against the leader
};
constexpr float certain = 2;

class Linker {
public:
    Linker(std::span<const Form> forms, const Knowledge& knowledge) : forms_(forms), knowledge_(knowledge) {
        for (std::uint32_t i = 0; i < forms.size(); ++i) {
            by_stems_.try_emplace(stems_key(forms[i].stems), i);
            by_letters_.try_emplace(form_key(forms[i].words), i);
        }
    }

    // To the forms that are this one's stems, initials, first letters, or all its words but one.
    std::vector<Link> links_by_shape(std::uint32_t index) const {
        const Form& form = forms_[index];
        std::vector<Link> links;
        const auto consider = [&](const auto& table, Hash key, const auto& strength_of) {
            const auto found = table.find(key);
            if (found == table.end() || found->second == index) return;
            if (const float strength = strength_of(forms_[found->second]); strength > 0)
                links.push_back({found->second, strength});
        };
        const std::span stems(form.stems);
        consider(by_stems_, stems_key(stems), [&](const Form& other) { return as_inflection(form, other); });
        if (stems.size() > 1) {
            std::string initials;
            for (const std::string& word : form.words) initials += word.substr(0, 1);
            consider(by_letters_, hash_word(initials), [&](const Form& other) { return as_initials(form, other); });
            consider(by_stems_, stems_key(stems.subspan(1)),
                     [&](const Form& other) { return without_modifier(form, other); });
            if (is_empty_head(form.words.back()))
                consider(by_stems_, stems_key(stems.first(stems.size() - 1)),
                         [&](const Form& other) { return closeness(form, other) >= close_to_leader ? 1.F : 0; });
            return links;
        }
        constexpr std::size_t least_letters = 3;
        const std::string_view word = form.words.front();
        for (std::size_t size = least_letters; size + least_letters <= word.size(); ++size) {
            // "key" is no clipping of "keyboard", since "board" is a word too.
            if (is_common_word(word.substr(size))) continue;
            consider(by_letters_, hash_word(word.substr(0, size)),
                     [&](const Form& other) { return at_least(closeness(form, other), close_with_clipping); });
        }
        return links;
    }

    float as_other_word(const Form& one, const Form& other) const {
        // Phrases that share a word are close whether or not they are one thing: "brake pads" and "brake lines".
        if (std::ranges::find_first_of(one.stems, other.stems) != one.stems.end()) return 0;
        if (!are_encoded(one, other) && (!one.known || !other.known || one.words.size() + other.words.size() > 3))
            return 0;
        if (has_digits(one) || has_digits(other) || text::dot(one.context, other.context) < context_alone) return 0;
        return are_contrasted(one, other) ? 0 : at_least(closeness(one, other), close_alone);
    }

private:
    static float at_least(float value, float least) { return value >= least ? value : 0; }

    static bool has_digits(const Form& form) { return std::ranges::any_of(form.words | std::views::join, is_digit); }

    bool is_common_word(std::string_view word) const {
        constexpr std::uint32_t common = 4000;
        return word.size() > 3 && knowledge_.vectors.exact_rank_of(hash_word(word)).value_or(common) < common;
    }

    bool are_contrasted(const Form& one, const Form& other) const {
        return knowledge_.forum.are_contrasted(one.stems.back(), other.stems.front()) ||
               knowledge_.forum.are_contrasted(one.stems.front(), other.stems.back());
    }

    static float as_inflection(const Form& one, const Form& other) {
        if (std::ranges::count_if(one.words, names_a_doer) != std::ranges::count_if(other.words, names_a_doer))
            return 0;
        return !one.known || !other.known || closeness(one, other) >= close_with_same_stems ? certain : 0;
    }

    static float as_initials(const Form& phrase, const Form& initials) {
        // Two letters fit many phrases by chance.
        const float extra = phrase.words.size() == 2 ? 0.25F : 0;
        const float value = std::max(closeness(phrase, initials), text::dot(phrase.context, initials.context) - 0.3F);
        return initials.words.size() == 1 ? at_least(value, close_with_initials + extra) : 0;
    }

    // "Plugs" are "spark plugs" where the forum seldom means any other, but "pump" is not "fuel pump".
    float without_modifier(const Form& phrase, const Form& bare) const {
        constexpr double usual = 0.4;
        const ForumWords& forum = knowledge_.forum;
        const double together = forum.count(phrase.stems[0], phrase.stems[1]);
        const bool is_usual = together > 0 && together >= usual * forum.count(phrase.stems[1]);
        return is_usual && bare.words.size() == 1 ? at_least(closeness(phrase, bare), close_with_one_word_more) : 0;
    }

    std::span<const Form> forms_;
    const Knowledge& knowledge_;
    ankerl::unordered_dense::map<Hash, std::uint32_t> by_stems_;
    ankerl::unordered_dense::map<Hash, std::uint32_t> by_letters_;
};

learn::Neighbours neighbours_by_meaning(std::span<const Form> forms, const Linker& linker) {
    const learn::HyperplaneKeys keys_of(WordVectors::size, 64, 8);
    const auto keys = parallel_map(forms.size(), [&](std::size_t i) { return keys_of(forms[i].meaning); });
    return learn::find_neighbours(
        keys, [&](std::uint32_t one, std::uint32_t other) { return linker.as_other_word(forms[one], forms[other]); },
        {.least = close_alone, .budget = 6000, .most = 100});
}

}  // namespace

std::vector<std::uint32_t> find_synonyms(std::span<const Form> forms, const Knowledge& knowledge) {
    const Linker linker(forms, knowledge);
    std::vector<std::vector<Link>> to_commoner(forms.size());
    const auto add = [&](std::uint32_t one, std::uint32_t other, float strength) {
        to_commoner[std::max(one, other)].push_back({std::min(one, other), strength});
    };
    const auto by_shape = parallel_map(forms.size(), [&](std::uint32_t i) { return linker.links_by_shape(i); });
    const auto by_meaning = neighbours_by_meaning(forms.first(std::min(forms.size(), forms_linked_by_meaning)), linker);
    for (std::uint32_t i = 0; i < forms.size(); ++i)
        for (const Link& link : by_shape[i]) add(i, link.other, link.strength);
    for (std::uint32_t i = 0; i < by_meaning.size(); ++i)
        for (const learn::Neighbour& near : by_meaning[i])
            if (near.item < i) add(i, near.item, near.similarity);

    std::vector<std::uint32_t> leaders(forms.size());
    for (std::uint32_t i = 0; i < forms.size(); ++i) {
        std::ranges::stable_sort(to_commoner[i], std::greater(), &Link::strength);
        const auto link = std::ranges::find_if(to_commoner[i], [&](const Link& to) {
            const std::uint32_t leader = leaders[to.other];
            return to.strength >= certain || leader == to.other || closeness(forms[i], forms[leader]) >= close_alone;
        });
        leaders[i] = link == to_commoner[i].end() ? i : leaders[link->other];
    }
    return leaders;
}

}  // namespace threadsift::features
