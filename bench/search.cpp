// The work behind bench/search.py. Each mode prints the CPU seconds that it took, then its own figures.
#include <ctime>

#include "app/query_file.hpp"
#include "app/verb.hpp"
#include "core/parallel.hpp"
#include "search/indexing.hpp"
#include "store/analyses.hpp"
#include "text/reading.hpp"

namespace threadsift {
namespace {

using Queries = std::vector<app::FiledQuery>;

double seconds_of(const auto& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void build_index(store::Workspace& workspace, Profile profile) {
    search::update_index(workspace, store::all_threads(workspace), true, Models(profile), {});
}

std::vector<float> exhaustive_scores(const search::Index& index, const search::Request& request) {
    search::Request all = request;
    all.candidates = index.current_documents();
    std::vector<float> scores;
    for (const search::Hit& hit : search::search(index, {search::Method::bm25}, all).hits)
        if (hit.score > 0) scores.push_back(hit.score);
    return scores;
}

void top_ten(app::Session& session, const Queries& queries) {
    constexpr std::size_t checked = 25;
    const app::Searcher searcher(session, search::Method::bm25);
    const auto search_all = [&] {
        for (const app::FiledQuery& query : queries) searcher.search(query.request);
    };
    search_all();
    const double seconds = seconds_of(search_all);
    const auto equal = std::ranges::count_if(queries | std::views::take(checked), [&](const app::FiledQuery& query) {
        return std::ranges::equal(searcher.search(query.request).hits, exhaustive_scores(searcher.index, query.request),
                                  {}, &search::Hit::score);
    });
    fmt::println("{} {} of {}", seconds, equal, checked);
}

// From the query's text to ten finished rows. Prints the 95th percentile and the median.
void whole_searches(app::Session& session, const Queries& queries) {
    std::vector<double> seconds;
    for (const app::FiledQuery& query : queries) {
        seconds.push_back(
            seconds_of([&] { app::call(session, "search", {{"query", {query.request.text}}, {"limit", 10}}); }));
    }
    std::ranges::sort(seconds);
    fmt::println("{} {:.1f}", seconds[seconds.size() * 95 / 100], 1000 * seconds[seconds.size() / 2]);
}

// Encoding every thread would take minutes, so each gets the vector of one of a sample. Scanning costs the same.
void lend_vectors(app::Session& session) {
    constexpr std::size_t sample = 500;
    store::Workspace& workspace = session.workspace();
    const text::Encoder* encoder = session.encoder(Profile::best);
    std::vector<text::Vector> vectors;
    store::Transaction transaction(workspace.database());
    store::for_each_batch(workspace, store::all_threads(workspace), [&](std::span<store::StoredThread> batch) {
        for (store::StoredThread& stored : batch) {
            if (vectors.size() < sample) vectors.push_back(text::Reading(stored.thread, encoder).vector());
            stored.vector = vectors[stored.key % vectors.size()];
            store::save_vector(workspace, stored);
        }
    });
    session.record_analysis(Models(Profile::best, workspace.models_folder()), true);
    transaction.commit();
    build_index(workspace, Profile::best);
}

void run(std::string_view mode, app::Session& session, const Path& queries) {
    if (mode == "lend-vectors") return lend_vectors(session);
    limit_cores(1);
    if (mode == "index") fmt::println("{}", seconds_of([&] { build_index(session.workspace(), Profile::fast); }));
    if (mode == "top-ten") top_ten(session, app::read_queries(session, queries));
    if (mode == "whole") whole_searches(session, app::read_queries(session, queries));
}

}  // namespace
}  // namespace threadsift

int main(int /*count*/, char** words) {
    threadsift::app::Session session(words[2]);
    threadsift::run(words[1], session, words[3]);
}
