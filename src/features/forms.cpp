#include "features/forms.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

namespace threadsift::features {
namespace {

// The last word of an English noun phrase says what kind of thing it is.
constexpr float head_weight = 1.2F;
constexpr std::uint32_t rare_spelling = 20;  // times rarer than the others
constexpr std::size_t most_names = 6;

void describe(Form& form, const Phrase& commonest, const Knowledge& knowledge) {
    form.meaning.resize(WordVectors::size);
    form.context.resize(WordVectors::size);
    for (const std::string& word : form.words) {
        const Hash stem = form.stems.emplace_back(hash_word(text::stem(word)));
        const auto rank = knowledge.vectors.rank_of({.word = hash_word(word), .stem = stem});
        const float weight = &word == &form.words.back() ? head_weight : 1;
        form.known = form.known && rank;
        if (rank)
            for (const auto [sum, value] : std::views::zip(form.meaning, knowledge.vectors.vector(*rank)))
                sum += weight * value;
        for (const auto [sum, value] : std::views::zip(form.context, knowledge.forum.context(stem))) sum += value;
    }
    form.encoded = commonest.encoded;
    for (const auto [value, common] : std::views::zip(form.encoded, knowledge.vectors.centre())) value -= common;
    for (text::Vector* vector : {&form.meaning, &form.context, &form.encoded}) text::normalize(*vector);
}

}  // namespace

std::vector<Form> forms_of(std::span<const Phrase> phrases, const Knowledge& knowledge) {
    std::vector<std::uint32_t> order(phrases.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) {
        return std::tuple(~phrases[i].threads, phrases[i].text.size(), std::string_view(phrases[i].text), i);
    });
    auto words = parallel_map(phrases.size(), [&](std::size_t i) { return words_of(phrases[i].text); });
    WordCounts counts;
    for (const std::uint32_t i : order)
        for (const std::string& word : words[i]) counts[word] += std::max(1U, phrases[i].threads);
    const auto corrections = find_misspellings(counts, knowledge.vectors);

    std::vector<Form> forms;
    ankerl::unordered_dense::map<Hash, std::size_t> by_key;
    for (const std::uint32_t i : order) {
        // A listed name is right as it stands, and a corrected word may turn out to be a listed name.
        Words standard = knowledge.variants.standard(words[i]);
        for (std::string& word : standard)
            if (const auto found = corrections.find(word); found != corrections.end()) word = found->second;
        standard = knowledge.variants.standard(standard);
        // "dash board" has the letters of "dashboard", although only "dash" is listed.
        const auto as_written = by_key.find(form_key(words[i]));
        const std::size_t place = as_written != by_key.end()
                                      ? as_written->second
                                      : by_key.try_emplace(form_key(standard), forms.size()).first->second;
        by_key.try_emplace(form_key(words[i]), place);
        if (place == forms.size()) forms.push_back({.words = standard});
        const bool is_common = rare_spelling * phrases[i].threads >= forms[place].threads || phrases[i].threads == 0;
        if (is_common && forms[place].names.size() < most_names && !std::ranges::contains(forms[place].names, standard))
            forms[place].names.push_back(std::move(standard));
        forms[place].phrases.push_back(i);
        forms[place].threads += phrases[i].threads;
    }
    std::ranges::stable_sort(forms, std::greater(), &Form::threads);
    parallel_for(forms.size(),
                 [&](std::size_t i) { describe(forms[i], phrases[forms[i].phrases.front()], knowledge); });
    return forms;
}

}  // namespace threadsift::features
