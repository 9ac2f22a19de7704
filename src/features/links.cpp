#include "features/links.hpp"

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
constexpr float close_with_empty_head = 0.5F;
constexpr float close_with_one_word_more = 0.65F;
constexpr float close_alone = 0.62F;

// Two words that the forum uses often must also be used alike.
constexpr std::uint32_t uses_for_context = 30;
constexpr float least_shared_context = 0.4F;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

// Words that add nothing to the name before them: a "brake system" is the "brakes".
bool is_empty_head(std::string_view word) {
    return is_among(singular(word), {"system", "assembly", "unit", "module", "feature", "function", "functionality",
                                     "part", "component", "issue", "problem"});
}

// Words that choose among several of a kind.
bool is_position(std::string_view word) {
    return is_among(
        word, {"front", "rear", "back", "left", "right", "upper", "lower", "inner", "outer", "top", "bottom", "side"});
}

// A "controller" is not "control", nor a "generator" "general", though Porter gives each pair one stem.
bool names_a_doer(std::string_view word) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return word.ends_with("er") || word.ends_with("or");
}

Hash stems_key(std::span<const std::string> words) {
    Hash key = 0;  // a sum, so that "size of screen" meets "screen size"
    for (const std::string& word : words) key += word == "of" ? 0 : combine(hash_word(text::stem(word)), 1);
    return key;
}

std::string joined(const Words& words) { return {std::from_range, words | std::views::join}; }
bool has_digits(const Form& form) { return std::ranges::any_of(form.words | std::views::join, is_digit); }
bool are_encoded(const Form& one, const Form& other) { return !one.encoded.empty() && !other.encoded.empty(); }
float at_least(float value, float least) { return value >= least ? value : 0; }

// "ptr" of "pointer", "winforms" of "windows forms".
bool is_contraction(const Form& brief, const Form& full) {
    const std::string letters = singular(brief.words.front());
    const std::string whole = joined(full.words);
    if (brief.words.size() > 1 || letters.size() < 3 || letters.size() >= whole.size() || letters[0] != whole[0] ||
        whole.starts_with(letters))
        return false;
    std::size_t matched = 0;
    for (const char letter : whole) matched += matched < letters.size() && letters[matched] == letter;
    return matched == letters.size();
}

class Linker {
public:
    Linker(std::span<const Form> forms, const Knowledge& knowledge) : forms_(forms), knowledge_(knowledge) {
        for (std::uint32_t i = 0; i < forms.size(); ++i) {
            for (const Words& name : forms[i].names) {
                by_stems_.try_emplace(stems_key(name), i);
                by_letters_.try_emplace(form_key(name), i);
                by_joined_stem_.try_emplace(hash_word(text::stem(joined(name))), i);
            }
            const std::span words(forms[i].words);

            for (std::size_t size = 1; size < words.size(); ++size) {
                with_modifier_[stems_key(words.last(size))] += weight_of(forms[i]);
                with_head_[stems_key(words.first(size))] += weight_of(forms[i]);
            }
        }
    }

    // To the forms that are this one's stems, initials, first letters, or all its words but one.
    std::vector<Link> links_by_shape(std::uint32_t index) const {
        const Form& form = forms_[index];
        std::vector<Link> links;
        const auto consider = [&](const Table& table, Hash key, float (Linker::*rule)(const Form&, const Form&) const) {
            const auto found = table.find(key);
            if (found == table.end() || found->second == index) return;
            if (const float strength = (this->*rule)(form, forms_[found->second]); strength > 0)
                links.push_back({found->second, strength});
        };
        for (const Words& name : form.names) {
            if (const std::uint32_t first = by_letters_.at(form_key(name)); first != index)
                links.push_back({first, Link::certain});
            consider(by_stems_, stems_key(name), &Linker::as_inflection);
            consider(by_joined_stem_, hash_word(text::stem(joined(name))), &Linker::as_inflection);
        }
        const std::span words(form.words);
        if (words.size() > 1) {
            std::string initials;
            for (const std::string& word : words) initials += word.substr(0, 1);
            consider(by_letters_, hash_word(initials), &Linker::as_initials);
            consider(by_stems_, stems_key(words.subspan(1)), &Linker::without_modifier);
            consider(by_stems_, stems_key(words.first(words.size() - 1)), &Linker::without_head);
            return links;
        }
        constexpr std::size_t least_letters = 3;
        const std::string word = singular(words.front());
        for (std::size_t size = least_letters; size < word.size(); ++size)
            consider(by_letters_, hash_word(word.substr(0, size)), &Linker::as_clipping);
        return links;
    }

    float as_other_word(const Form& one, const Form& other) const {
        // Phrases that share a word are close whether or not they are one thing: "brake pads" and "brake lines".
        if (std::ranges::find_first_of(one.stems, other.stems) != one.stems.end()) return 0;
        const float value = closeness(one, other);
        if (value < close_with_clipping || has_digits(one) || has_digits(other) || are_contrasted(one, other)) return 0;
        if (are_encoded(one, other) && (abbreviates(one, other) || abbreviates(other, one))) return value;
        // The vector of an unknown word follows its letters ("ESC" and "ESD"), and a mean of word vectors is vague.
        const auto is_clear = [&](const Form& form) {
            return (form.words.size() == 1 || are_encoded(one, other)) &&
                   std::ranges::all_of(form.words, [&](const std::string& word) { return is_word(word); });
        };
        if (!is_clear(one) || !is_clear(other)) return 0;
        const std::uint32_t uses =
            std::min(knowledge_.forum.count(one.stems.back()), knowledge_.forum.count(other.stems.back()));
        if (uses >= uses_for_context && text::dot(one.context, other.context) < least_shared_context) return 0;
        return at_least(value, close_alone);
    }

private:
    using Table = ankerl::unordered_dense::map<Hash, std::uint32_t>;

    static std::uint32_t weight_of(const Form& form) { return std::max(form.threads, 1U); }

    bool is_word(std::string_view word) const {
        return knowledge_.vectors.is_dictionary_word(word) || knowledge_.vectors.is_dictionary_word(singular(word));
    }

    bool is_common_word(std::string_view word) const {
        constexpr std::uint32_t common = 6000;
        return is_word(word) && knowledge_.vectors.exact_rank_of(hash_word(word)).value_or(common) < common;
    }

    bool has_common_words(const Form& form) const {
        return std::ranges::all_of(form.words, [&](const std::string& word) { return is_common_word(word); });
    }

    bool abbreviates(const Form& brief, const Form& full) const {
        return !is_word(brief.words.front()) && is_contraction(brief, full);
    }

    bool are_contrasted(const Form& one, const Form& other) const {
        return knowledge_.forum.are_contrasted(one.stems.back(), other.stems.front()) ||
               knowledge_.forum.are_contrasted(one.stems.front(), other.stems.back());
    }

    float as_inflection(const Form& one, const Form& other) const {
        if (std::ranges::count_if(one.words, names_a_doer) != std::ranges::count_if(other.words, names_a_doer))
            return 0;
        return !one.known || !other.known || closeness(one, other) >= close_with_same_stems ? Link::certain : 0;
    }

    float as_initials(const Form& phrase, const Form& initials) const {
        if (initials.words.size() > 1 || std::ranges::contains(phrase.words, initials.words.front())) return 0;

        // Two letters fit many phrases by chance, and any letters fit some phrase that was written once.
        if (phrase.words.size() == 2 || (phrase.threads == 1 && initials.threads > 20))
            return at_least(closeness(phrase, initials), close_with_initials + 0.2F);
        if (is_common_word(initials.words.front())) return 0;
        return at_least(std::max(closeness(phrase, initials), text::dot(phrase.context, initials.context) - 0.3F),
                        close_with_initials);
    }

    float as_clipping(const Form& full, const Form& brief) const {
        const std::string word = singular(full.words.front());
        // A "key" is no "keyboard" and "FOC" no "focbox": these are made of two words.
        for (std::size_t size = 3; size + 3 <= word.size(); ++size)
            if (is_common_word(word.substr(size)) &&
                (size == joined(brief.words).size() || is_common_word(word.substr(0, size))))
                return 0;
        // A letter or two more make another word ("pan", "panel") or another model, unless neither is a word.
        const std::string start = joined(brief.words);
        if (word.size() < start.size() + 3 && (is_word(start) || is_word(word) || has_digits(full) || start.size() < 4))
            return 0;
        return are_contrasted(full, brief) ? 0 : at_least(closeness(full, brief), close_with_clipping);
    }

    // Whether the phrase is most of what the forum ever adds to the bare name, and is not a rare kind of it.
    static bool is_usual(const Form& phrase, const Form& bare, const Table& extended) {
        return 4 * weight_of(phrase) >= 3 * extended.at(stems_key(bare.words)) &&
               bare.threads <= 2 * phrase.threads + 5;
    }

    // "Plugs" are "spark plugs" where the forum seldom means any other, but "pump" is not "fuel pump".
    float without_modifier(const Form& phrase, const Form& bare) const {
        if (is_position(phrase.words.front()) || stems_key(std::span(phrase.words).subspan(1)) != stems_key(bare.words))
            return 0;
        const ForumWords& forum = knowledge_.forum;
        const std::uint32_t together = forum.count(phrase.stems[0], phrase.stems[1]);
        const std::uint32_t uses = forum.count(phrase.stems[1]);
        // A common word needs the forum's word for it, since it has many senses.
        const bool is_common = has_common_words(bare);
        const auto as_modifier = with_head_.find(stems_key(bare.words));
        const bool has_own_life = as_modifier != with_head_.end() && as_modifier->second > weight_of(phrase) / 2 + 1;
        const bool is_mostly_so = together > 0 && 4 * together >= uses && !has_own_life;
        if (!is_usual(phrase, bare, with_modifier_) || (is_common && !is_mostly_so)) return 0;
        return bare.words.size() == 1 || !is_common ? at_least(closeness(phrase, bare), close_with_one_word_more) : 0;
    }

    // A proper name may lose its last word ("Kendo UI"), but "fuel" is not "fuel pump".
    float without_head(const Form& phrase, const Form& bare) const {
        const std::span words(phrase.words);
        if (is_empty_head(words.back())) return closeness(phrase, bare) >= close_with_empty_head ? 1 : 0;
        if (stems_key(words.first(words.size() - 1)) != stems_key(bare.words) || has_digits(phrase) != has_digits(bare))
            return 0;
        if (has_common_words(bare)) return 0;
        return is_usual(phrase, bare, with_head_) ? at_least(closeness(phrase, bare), close_with_one_word_more) : 0;
    }

    std::span<const Form> forms_;
    const Knowledge& knowledge_;
    Table by_stems_;  // these three give the commonest form with the key
    Table by_letters_;
    Table by_joined_stem_;
    Table with_modifier_;  // these two give the threads of all forms that have more words before it, or after it
    Table with_head_;
};

learn::Neighbours neighbours_by_meaning(std::span<const Form> forms, const Linker& linker) {
    const learn::HyperplaneKeys of_meaning(WordVectors::size, 64, 8);
    const learn::HyperplaneKeys of_encoded(text::vector_size, 64, 8);
    const auto keys = parallel_map(forms.size(), [&](std::size_t i) {
        const Form& form = forms[i];
        if (!form.encoded.empty()) return of_encoded(form.encoded);
        return form.words.size() == 1 && form.known ? of_meaning(form.meaning) : std::vector<Hash>();
    });
    return learn::find_neighbours(
        keys, [&](std::uint32_t one, std::uint32_t other) { return linker.as_other_word(forms[one], forms[other]); },
        {.least = close_with_clipping, .budget = 6000, .most = 100});
}

}  // namespace

float closeness(const Form& one, const Form& other) {
    return are_encoded(one, other) ? text::dot(one.encoded, other.encoded) : text::dot(one.meaning, other.meaning);
}

std::vector<std::vector<Link>> find_links(std::span<const Form> forms, const Knowledge& knowledge) {
    const Linker linker(forms, knowledge);
    const auto by_shape = parallel_map(forms.size(), [&](std::uint32_t i) { return linker.links_by_shape(i); });
    const auto by_meaning = neighbours_by_meaning(forms.first(std::min(forms.size(), forms_linked_by_meaning)), linker);
    std::vector<std::vector<Link>> to_commoner(forms.size());
    for (std::uint32_t i = 0; i < forms.size(); ++i)
        for (const Link& link : by_shape[i])
            to_commoner[std::max(i, link.other)].push_back({std::min(i, link.other), link.strength});
    for (std::uint32_t i = 0; i < by_meaning.size(); ++i)
        for (const learn::Neighbour& near : by_meaning[i])
            if (near.item < i) to_commoner[i].push_back({near.item, near.similarity});
    return to_commoner;
}

}  // namespace threadsift::features
