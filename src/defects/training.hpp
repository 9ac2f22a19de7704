// Fitting the default model, from nothing or as a correction to the shipped one.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/models.hpp"
#include "defects/tasks.hpp"
#include "defects/text_model.hpp"

namespace threadsift::defects {

struct TrainingOptions {
    std::shared_ptr<const TextModel> shipped;  // null: from nothing
    std::uint32_t min_threads = 2;             // that must hold a term
    std::uint64_t seed = 1;
};

// Under cross-validation.
struct Merit {
    double log_loss = 0;
    double accuracy = 0;
};

struct Training {
    TextModel model;
    std::optional<Merit> merit;  // none where nothing had to be chosen or calibrated
    std::optional<Merit> shipped_merit;
    bool helped = true;  // it beats the shipped model by more than one standard error
};

std::shared_ptr<const TextModel> shipped_model(const Task& task, Profile profile);

// `reports` are those of `labelled.threads`. Where enough threads have the label "sample": "random", the
// safety model is calibrated on those alone: threads picked for labelling overstate danger.
Training train(const Task& task, const Labelled& labelled, std::span<const Report> reports,
               const TrainingOptions& options);

}  // namespace threadsift::defects
