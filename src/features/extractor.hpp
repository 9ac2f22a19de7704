// The default way to find a thread's features. The span model proposes phrases; boosted trees, which see all of a
// phrase's mentions and its rivals, decide; and how many to keep is learned from the labels.
#pragma once

#include <span>
#include <vector>

#include "features/candidates.hpp"
#include "features/verdict.hpp"
#include "learn/boosted_trees.hpp"

namespace threadsift::features {

using Proposals = std::vector<std::vector<Candidate>>;  // for each thread
using Chances = std::vector<std::vector<float>>;

class Extractor {
public:
    // Throws when the model was fitted with other word vectors than the language has.
    Extractor(const Json& saved, const Language& language);
    Json save() const;

    struct Fit;
    // Starts from `base` if there is one. With an encoder, the model reads the states of words.
    static Fit fit(std::span<const LabelledThread> threads, const Language& language, const text::Encoder* encoder,
                   const Extractor* base, const SpanOptions& options);

    // The most central first. Safe to use from many threads at once.
    std::vector<Excerpt> extract(const text::Reading& reading) const;

    // Of the phrases that it considers at all.
    std::vector<Verdict> judge(const text::Reading& reading) const;

private:
    explicit Extractor(const Language& language) : language_(&language) {}

    std::vector<Candidate> propose(const Lattice& lattice, const SpanModel& spans) const;
    std::vector<const Lattice::Span*> choose(std::span<const Candidate> candidates,
                                             std::span<const float> chances) const;

    std::vector<Verdict> verdicts_of(const Lattice& lattice, std::span<const Candidate> candidates,
                                     std::span<const float> chances) const;

    // With the F1 that it gives.
    std::pair<double, float> best_threshold(std::span<const Example> examples, const Proposals& proposals,
                                            const Chances& chances);

    const Language* language_;
    Reach reach_ = Reach::opening;
    bool with_states_ = false;
    SpanModel spans_;
    std::optional<learn::BoostedTrees> trees_;  // none where there were too few labels for them to help
    std::size_t most_ = 0;
    float threshold_ = 0;
};

struct Extractor::Fit {
    Extractor extractor;
    Verdicts held_out;  // by cross-validation
};

}  // namespace threadsift::features
