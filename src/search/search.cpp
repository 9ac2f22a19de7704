#include "search/search.hpp"

#include "core/parallel.hpp"
#include "search/dense.hpp"
#include "search/max_score.hpp"

namespace threadsift::search {
namespace {

// The paper merged the two lists to get 50 threads or more.
constexpr std::size_t paper_candidates = 50;
constexpr std::size_t fielded_candidates = 150;
constexpr std::size_t dense_candidates = 60;
// A thread that shares no word with the query must be this close in meaning.
constexpr float least_cosine = 0.4F;

void make_set(std::vector<DocumentId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

std::vector<Scored> fielded_matches(const Index& index, const Query& query, const Scope& scope, std::size_t limit) {
    return best_matches(index, scorers_for<Fielded>(index, weighted_forms(index, query)), scope, limit);
}

std::vector<DocumentId> retrieve(const Index& index, const Query& query, Method method, const Scope& scope) {
    std::vector<std::function<std::vector<Scored>()>> ways{
        [&] { return best_matches(index, scorers_for<Bm25>(index, query.plain), scope, paper_candidates); },
        [&] { return best_matches(index, scorers_for<LanguageModel>(index, query.plain), scope, paper_candidates); }};
    if (method == Method::learned) {
        ways.emplace_back([&] { return fielded_matches(index, query, scope, fielded_candidates); });
        if (!query.vector.empty() && !query.keywords.empty())
            ways.emplace_back(
                [&] { return DenseQuery(index, query.vector).nearest(scope, dense_candidates, least_cosine); });
    }
    const auto lists = parallel_map(ways.size(), [&](std::size_t way) { return ways[way](); });
    return {std::from_range, lists | std::views::join | std::views::transform(&Scored::id)};
}

std::vector<DocumentId> given_candidates(const Index& index, const Request& request) {
    std::vector<DocumentId> ids = request.candidates.value_or(std::vector<DocumentId>());
    std::erase_if(ids, [&](DocumentId id) { return !request.scope.admits(index, id); });
    make_set(ids);
    return ids;
}

void keep_best(std::vector<Hit>& hits, std::size_t limit) {
    std::ranges::sort(hits, better);
    if (hits.size() > limit) hits.resize(limit);
}

template <class Scorer>
Results plain_search(const Index& index, const Request& request) {
    Results results{.query = {.plain = plain_terms(request.text, request.body)}};
    const auto scorers = scorers_for<Scorer>(index, results.query.plain);
    if (request.candidates) {
        for (const DocumentId id : given_candidates(index, request))
            results.hits.push_back({id, score_of(index, scorers, id)});
        keep_best(results.hits, request.limit);
    } else {
        for (const auto [id, score] : best_matches(index, scorers, request.scope, request.limit))
            results.hits.push_back({id, score});
    }
    return results;
}

// Past the ranked candidates, the other threads that share a word follow by their quick score.
void add_tail(const Index& index, const Request& request, Results& results) {
    std::vector<Hit>& hits = results.hits;
    std::vector<DocumentId> ranked(std::from_range, hits | std::views::transform(&Hit::id));
    make_set(ranked);
    const float lowest = hits.back().score;
    for (const auto [id, score] : fielded_matches(index, results.query, request.scope, request.limit)) {
        if (hits.size() == request.limit) break;
        if (!std::ranges::binary_search(ranked, id)) hits.push_back({id, lowest - 1 / (1 + score)});
    }
}

}  // namespace

Results measure_candidates(const Index& index, Method method, Network network, const Request& request) {
    Results results{read_query(index, request.text, request.body)};
    if (index.has_vectors()) results.query.vector = request.vector;

    // Given candidates are measured among the usual ones, so that their signals mean what they always do.
    const std::vector<DocumentId> given = given_candidates(index, request);
    std::vector<DocumentId> ids = retrieve(index, results.query, method, request.scope);
    ids.append_range(given);
    make_set(ids);
    Measured measured = measure(index, results.query, ids, network);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (request.candidates && !std::ranges::binary_search(given, ids[i])) continue;
        results.hits.push_back({ids[i], 0, measured.closeness[i], std::move(measured.rows[i])});
    }
    return results;
}

Results search(const Index& index, const Ranker& ranker, const Request& request) {
    if (ranker.method == Method::bm25) return plain_search<Bm25>(index, request);
    if (ranker.method == Method::lm) return plain_search<LanguageModel>(index, request);

    Results results = measure_candidates(index, ranker.method, ranker.network, request);
    std::vector<Hit>& hits = results.hits;
    const std::vector<float> scores =
        ranker.scores(std::vector(std::from_range, hits | std::views::transform(&Hit::signals)));
    for (std::size_t i = 0; i < hits.size(); ++i) hits[i].score = scores[i];
    keep_best(hits, request.limit);
    if (!request.candidates && !hits.empty() && hits.size() < request.limit) add_tail(index, request, results);
    return results;
}

std::vector<DocumentId> complete_matches(const Index& index, const Query& query, const Scope& scope) {
    std::vector<DocumentId> ids;
    if (query.keywords.empty()) return ids;
    for (std::size_t number = 0; number < index.segments().size(); ++number) {
        const Segment& segment = index.segments()[number];
        std::vector<std::size_t> keywords_met(max_segment_threads + 1);
        for (std::size_t i = 0; i < query.keywords.size(); ++i) {
            for (const auto& [term, sureness] : query.keywords[i].forms) {
                if (sureness < Keyword::same_thing) continue;
                for (const Posting posting : segment.postings_of(term)) {
                    if (keywords_met[posting.document] == i) ++keywords_met[posting.document];
                }
            }
        }
        for (std::size_t place = 0; place < segment.documents.size(); ++place) {
            const DocumentId id = document_id(number, place);
            if (keywords_met[place] == query.keywords.size() && scope.admits(index, id)) ids.push_back(id);
        }
    }
    return ids;
}

}  // namespace threadsift::search
