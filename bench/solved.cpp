// Judges each thread of a JSON Lines file with the fast model. Prints the seconds that took, then a line of JSON for
// each: its roles, and the probability that it is solved.
#include <chrono>
#include <ranges>

#include <fmt/format.h>

#include "core/thread_json.hpp"
#include "solved/analyzer.hpp"

using namespace threadsift;

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const solved::Analyzer analyzer{Models(Profile::fast)};
    const std::string file = read_file(arguments[1]);
    std::vector<Thread> threads;
    for (const auto line : file | std::views::split('\n'))
        if (!line.empty()) threads.push_back(parse_thread(std::string_view(line)));

    std::vector<SolvedAnalysis> results;
    results.reserve(threads.size());
    const auto start = std::chrono::steady_clock::now();
    for (const Thread& thread : threads) results.push_back(analyzer.analyze(text::Reading(thread)));
    fmt::println("{}", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());

    for (const SolvedAnalysis& result : results) {
        Json row{{"roles", Json::array()}, {"solved", result.solved}};
        for (const Role role : result.roles) row["roles"].push_back(name_of(role));
        fmt::println("{}", dump(row));
    }
}
