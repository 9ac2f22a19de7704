// Compares methods on threads that they were not fitted on.
#pragma once

#include "core/models.hpp"
#include "core/progress.hpp"
#include "defects/paper/sets.hpp"
#include "defects/training.hpp"

namespace threadsift::defects {

// The methods besides the paper's classifiers.
inline constexpr std::string_view shipped_method = "shipped";  // as it is
inline constexpr std::string_view default_method = "default";  // what `train` would leave in use
inline constexpr std::string_view scratch_method = "scratch";  // the same kind of model, from the labels alone

struct Trial {
    std::string method;
    paper::Sets sets;  // none for those three

    bool operator==(const Trial&) const = default;
};

struct Experiment {
    std::vector<Trial> trials;  // the first is the baseline of McNemar's test
    paper::Settings settings;
    bool by_forum = false;  // hold out each source in turn, in place of 30% of the threads
    bool balanced = false;  // test on as many threads of one class as of the other
    std::size_t folds = 0;  // cross-validate, in place of either
};

// One row of figures for each trial; by forum, also one for each trial and source.
std::vector<Json> evaluate(const Task& task, const Labelled& labelled, std::span<const Report> reports,
                           const Models& models, const Experiment& experiment, const Progress& progress);

}  // namespace threadsift::defects
