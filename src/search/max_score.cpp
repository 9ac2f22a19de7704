#include "search/max_score.hpp"

#include "learn/selection.hpp"
#include "search/best_list.hpp"

namespace threadsift::search {
namespace {

constexpr float least_score = std::numeric_limits<float>::min();
// Covers the rounding of sums that are taken in another order.
constexpr float bound_margin = 1.0001F;
// Looking one document up costs about as much as adding this many postings.
constexpr std::size_t lookup_cost = 6;

// The first posting from `from` on that is not before the document, in doubling steps.
const Posting* gallop(const Posting* from, const Posting* end, std::uint16_t document) {
    std::ptrdiff_t step = 1;
    for (; step < end - from && from[step].document < document; step *= 2) from += step;
    return std::ranges::lower_bound(from, from + std::min(step, end - from), document, {}, &Posting::document);
}

template <class Scorer>
void search_segment(const Index& index, std::size_t number, const std::vector<Scorer>& scorers, const Scope& scope,
                    std::size_t limit, BestList& best) {
    const Segment& segment = index.segments()[number];
    const Lengths* const lengths = segment.lengths.data();
    const std::size_t size = segment.documents.size();
    thread_local std::vector<float> score_space;
    thread_local std::vector<std::int32_t> survivor_space(max_segment_threads);
    score_space.assign(size, 0);
    const std::span<float> scores = score_space;

    std::vector<Mapped<Posting>> lists;
    lists.reserve(scorers.size());
    for (const Scorer& scorer : scorers) lists.push_back(segment.postings_of(scorer.term));
    std::vector<float> rest(scorers.size() + 1);  // the most that the terms from each one on can add
    for (std::size_t i = scorers.size(); i-- > 0;) {
        rest[i] = rest[i + 1] + (lists[i].empty() ? 0 : scorers[i].bound * bound_margin);
    }

    float floor = best.floor();
    const auto add_all = [&](std::size_t term) {
        // Partial scores only rise, so the best of them already set a floor.
        BestList partial(index, scope, limit, floor);
        const Scorer scorer = scorers[term];
        for (const Posting posting : lists[term]) {
            if (posting.document >= size) throw DamagedIndex();
            const float score = scores[posting.document] += scorer(posting, lengths[posting.document]);
            partial.offer({document_id(number, posting.document), score});
        }
        floor = partial.floor();
    };
    const auto least_hopeful = [&](std::size_t term) {
        return std::max(least_score, floor / bound_margin - rest[term]);
    };

    // While a thread with none of the terms so far could still get in, every posting counts.
    std::size_t term = 0;
    for (; term < scorers.size() && rest[term] >= floor; ++term) add_all(term);

    std::span survivors(survivor_space.data(), learn::places_reaching(scores, least_hopeful(term), survivor_space));
    for (; term < scorers.size(); ++term) {
        if (survivors.size() * lookup_cost > lists[term].size()) {
            add_all(term);
        } else {
            const Posting* next = lists[term].data();
            const Posting* const end = next + lists[term].size();
            for (const std::uint16_t document : survivors) {
                next = gallop(next, end, document);
                if (next != end && next->document == document)
                    scores[document] += scorers[term](*next, lengths[document]);
            }
        }
        std::size_t kept = 0;
        for (const float least = least_hopeful(term + 1); const std::int32_t document : survivors) {
            survivors[kept] = document;
            kept += scores[document] >= least;
        }
        survivors = survivors.first(kept);
    }
    for (const std::uint16_t document : survivors) best.offer({document_id(number, document), scores[document]});
}

}  // namespace

template <class Scorer>
std::vector<Scored> best_matches(const Index& index, const std::vector<Scorer>& scorers, const Scope& scope,
                                 std::size_t limit) {
    BestList best(index, scope, limit, least_score);
    for (std::size_t number = 0; number < index.segments().size(); ++number) {
        search_segment(index, number, scorers, scope, limit, best);
    }
    return std::move(best).sorted();
}

template std::vector<Scored> best_matches(const Index&, const std::vector<Bm25>&, const Scope&, std::size_t);
template std::vector<Scored> best_matches(const Index&, const std::vector<LanguageModel>&, const Scope&, std::size_t);
template std::vector<Scored> best_matches(const Index&, const std::vector<Fielded>&, const Scope&, std::size_t);

}  // namespace threadsift::search
