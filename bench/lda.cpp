// bench_lda CORPUS.json fit SWEEPS: the seconds to fit, and the held-out perplexity.
// bench_lda CORPUS.json score FILE: that perplexity for another program's P(word | topic), given word by word.
#include "learn/lda.hpp"

#include <chrono>

#include <fmt/format.h>

#include "core/models.hpp"

int main(int /*count*/, char** words) {
    using namespace threadsift;
    using Documents = std::vector<learn::Document>;
    Json corpus = parse_json(read_file(words[1]));
    const auto held_out = corpus.at("held_out").get<Documents>();
    if (std::string_view(words[2]) == "score") {
        corpus["likelihoods"] = pack(parse_json(read_file(words[3])).get<std::vector<float>>());
        corpus["sizes"] = pack(std::vector<float>(corpus.at("topics").get<std::size_t>()));
        fmt::print("{}\n", learn::Lda(corpus).perplexity(held_out));
        return 0;
    }

    const auto documents = corpus.at("documents").get<Documents>();
    const auto start = std::chrono::steady_clock::now();
    const learn::Lda model(documents, corpus.at("words"),
                           {corpus.at("topics"), corpus.at("alpha"), corpus.at("beta"), std::stoi(words[3])});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print("{} {}\n", taken.count(), model.perplexity(held_out));
}
