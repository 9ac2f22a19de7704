// The default way to find a thread's features. The span model proposes phrases; boosted trees, which see all of a
// phrase's mentions and its rivals, decide; and how many to keep is learned from the labels.
#pragma once

#include <span>
#include <vector>

#include "features/candidates.hpp"
#include "learn/boosted_trees.hpp"
#include "learn/metrics.hpp"

namespace threadsift::features {

// A thread with its labelled features. It points into the thread.
struct LabelledThread {
    const Thread* thread;
    std::vector<std::string> features;
};

// Counts, over distinct phrases, what was said against what was labelled.
void count_matches(learn::Confusion& counts, std::span<const Hash> labelled, std::span<const Hash> said);
std::vector<Hash> phrase_keys(std::span<const std::string> phrases);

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

private:
    explicit Extractor(const Language& language) : language_(&language) {}

    std::vector<Candidate> propose(const Lattice& lattice, const SpanModel& spans) const;
    std::vector<const Lattice::Span*> choose(std::span<const Candidate> candidates,
                                             std::span<const float> chances) const;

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
    learn::Confusion held_out;  // by cross-validation
    double base_f1 = 0;         // of the model that it started from, on the same threads
};

}  // namespace threadsift::features
