#include "search/segment_writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/terms.hpp"

namespace threadsift::search {
namespace {

// These bound the memory that writing takes, to about 400 MB.
constexpr std::size_t max_postings = 16'000'000;
constexpr std::size_t max_spellings = 1'000'000;

constexpr std::size_t max_title_terms = 48;
constexpr std::size_t max_head_terms = 200;
constexpr std::size_t max_word_bytes = 32;

}  // namespace

SegmentWriter::Spelling SegmentWriter::new_spelling(const text::Token& token, std::string_view text) {
    const auto [term, new_term] = term_numbers_.try_emplace(token.stem, out_.terms.size());
    if (new_term) {
        out_.terms.push_back({.hash = token.stem});
        counts_.emplace_back();
    }
    Spelling spelling{term->second};
    if (const auto rank = word_vectors_->rank_of(token); rank && out_.terms[spelling.term].sense == 0) {
        out_.senses.push_back(word_vectors_->vector(*rank));
        out_.terms[spelling.term].sense = out_.senses.size();
    }
    if (token.kind == text::TokenKind::word && token.end - token.begin <= max_word_bytes) {
        const std::string folded = text::fold(token.in(text));
        spelling.word = {static_cast<std::uint32_t>(out_.text.size()), static_cast<std::uint32_t>(folded.size()),
                         letters_of(folded)};
        out_.text.append_range(folded);
    }
    return spelling;
}

// Looking up and counting are two loops, and the second has no branch, so that misses of the cache overlap.
void SegmentWriter::count(const Draft::Part& part) {
    part_terms_.resize(part.terms.size());
    for (const text::Token& token : part.terms) __builtin_prefetch(&recent_[token.word % recent_count]);
    for (std::size_t i = 0; const text::Token& token : part.terms) {
        Recent& recent = recent_[token.word % recent_count];
        if (recent.word != token.word || recent.place == Recent::nowhere) {
            const auto [found, is_new] = spellings_.try_emplace(token.word);
            if (is_new) found->second = new_spelling(token, part.text);
            recent = {token.word, found->second.term, static_cast<std::uint32_t>(found - spellings_.begin())};
        }
        ++spellings_.begin()[recent.place].second.word.uses;
        part_terms_[i++] = recent.term;
    }
    std::size_t distinct = thread_terms_.size();
    thread_terms_.resize(distinct + part_terms_.size());
    for (const std::uint32_t term : part_terms_) {
        Counts& counts = counts_[term];
        thread_terms_[distinct] = term;
        distinct += (counts[0] | counts[1] | counts[2]) == 0;
        ++counts[std::to_underlying(part.field)];
    }
    thread_terms_.resize(distinct);
}

void SegmentWriter::add_postings() {
    for (const std::uint32_t term : thread_terms_) {
        const auto [title, opening, replies] = std::exchange(counts_[term], {});
        const auto at_most = [](std::uint32_t count, std::uint32_t most) {
            return static_cast<std::uint16_t>(std::min(count, most));
        };
        Posting posting{static_cast<std::uint16_t>(threads()), at_most(title, 3), 0, at_most(replies, 255)};
        // What the title has no room for goes here too, which keeps the total right.
        posting.opening = at_most(opening + title - posting.title, 63);
        occurrences_.push_back({term, posting});
    }
    thread_terms_.clear();
}

void SegmentWriter::add(const Draft& draft) {
    occurrences_.reserve(max_postings);  // pages that are never written cost nothing, and growing would copy
    Document document = draft.document;
    document.first_head_term = out_.heads.size();
    Lengths lengths{};
    for (std::size_t i = 0; i < draft.parts.size(); ++i) {
        const Draft::Part& part = draft.parts[i];
        count(part);
        const std::size_t head_room = i == 0 ? max_title_terms : i == 1 ? max_head_terms : 0;
        for (std::size_t t = 0; t < part.terms.size() && document.head_terms < head_room; ++t, ++document.head_terms)
            out_.heads.push_back({part_terms_[t], part.terms[t].stop});
        const auto length = static_cast<float>(part.terms.size());
        if (i == 0) document.title_terms = document.head_terms;
        if (part.field == Field::title) lengths.title += length;
        if (part.field == Field::opening) lengths.opening += length;
        lengths.whole += length;
    }

    add_postings();

    document.first_title_byte = out_.text.size();
    document.title_bytes = draft.title.size();
    out_.text.append_range(draft.title);
    document.first_post = out_.posts.size();
    document.posts = draft.posts.size();
    out_.posts.append_range(draft.posts);
    out_.documents.push_back(document);
    out_.lengths.push_back(lengths);
    if (with_vectors_) {
        out_.vectors.append_range(draft.vector);
        out_.vectors.resize(threads() * text::vector_size);
    }

    Totals& totals = out_.totals.front();
    totals.title_terms += lengths.title;
    totals.opening_terms += lengths.opening;
    totals.terms += lengths.whole;
    if (!std::isnan(document.log_views)) {
        totals.log_views += document.log_views;
        ++totals.viewed_threads;
    }
}

bool SegmentWriter::full() const {
    return threads() == max_segment_threads || occurrences_.size() >= max_postings ||
           spellings_.size() >= max_spellings;
}

void SegmentWriter::sort_postings() {
    for (const auto& [number, posting] : occurrences_) {
        IndexedTerm& term = out_.terms[number];
        ++term.threads;
        term.occurrences += posting.total();
        if (posting.title == 0) continue;
        ++term.titles;
        term.echoes += (posting.opening > 0) + (posting.replies > 0);
    }
    std::vector<std::uint32_t> next;
    std::uint32_t position = 0;
    for (IndexedTerm& term : out_.terms) {
        next.push_back(term.first_posting = position);
        position += term.threads;
        out_.totals.front().title_postings += term.titles;
        out_.totals.front().echoes += term.echoes;
    }
    out_.postings.resize(position);
    for (const auto& [number, posting] : std::exchange(occurrences_, {})) out_.postings[next[number]++] = posting;
}

void SegmentWriter::sort_words() {
    for (const auto& [hash, spelling] : spellings_) {
        if (spelling.word.bytes > 0) out_.words.push_back(spelling.word);
    }
    std::ranges::sort(out_.words, {},
                      [&](const Word& word) { return std::string_view(&out_.text[word.first_byte], word.bytes); });
}

std::string SegmentWriter::finish() && {
    sort_postings();
    sort_words();
    out_.term_slots.resize(std::bit_ceil(2 * out_.terms.size()));
    const std::size_t mask = out_.term_slots.size() - 1;
    for (std::uint32_t number = 0; number < out_.terms.size(); ++number) {
        std::size_t slot = out_.terms[number].hash & mask;
        while (out_.term_slots[slot] != 0) slot = (slot + 1) & mask;
        out_.term_slots[slot] = number + 1;
    }
    return write_columns(out_.columns());
}

}  // namespace threadsift::search
