// The part of the paper's features that is learnt from many threads: z-scores by forum, topics, and salient terms.
#pragma once

#include <map>

#include "defects/paper/measures.hpp"
#include "learn/lda.hpp"

namespace threadsift::defects::paper {

// The threads that a model may learn from, among all that were measured.
struct TrainingPart {
    std::span<const std::size_t> members;
    std::span<const int> labels;  // of all
    std::uint32_t classes;
};

// Turns measures into rows, whose columns lie in the order of the sets.
class Space {
public:
    // A forum's means and deviations need no labels, and come from all its threads. The rest comes from `part` alone.
    Space(std::span<const Measures> all, const TrainingPart& part, Sets sets, const Settings& settings);
    explicit Space(const Json& saved);
    Json save() const;

    std::uint32_t columns() const { return starts_.back(); }
    std::vector<std::uint32_t> columns_of(Sets sets) const;
    std::uint32_t topic_count() const { return lda_.topics(); }

    learn::Row row(const Measures& measures) const;

private:
    void learn_norms(std::span<const Measures> all);
    void learn_topics(std::span<const Measures> all, const TrainingPart& part, const Settings& settings);
    void learn_terms(std::span<const Measures> all, const TrainingPart& part, const Settings& settings);
    learn::Document document_of(const learn::Bag& words) const;

    std::array<std::uint32_t, set_count + 1> starts_{};
    // For each forum, each value's mean and deviation in turn. "" is all forums together, for one that is new.
    std::map<std::string, std::vector<float>> norms_;
    learn::Vocabulary words_;
    learn::Lda lda_;
    learn::Vocabulary terms_;
};

}  // namespace threadsift::defects::paper
