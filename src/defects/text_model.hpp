// The default model of every task: logistic regression on a report's terms. In `best` it also reads the vector.
// Given many labels, its log odds are averaged with those of two more models, which tell finer classes apart: one
// like it that learns the five kinds, and in `best` a few small networks on the vector and the cues.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "defects/report.hpp"
#include "learn/logistic.hpp"
#include "learn/neural_network.hpp"

namespace threadsift::defects {

// Turns reports into rows.
class TermSpace {
public:
    TermSpace() = default;
    // Keeps the terms that `min_threads` of the reports hold.
    TermSpace(std::span<const Report> reports, std::uint32_t min_threads);
    explicit TermSpace(const Json& saved);
    Json save() const;

    bool reads_vector() const { return reads_vector_; }
    std::uint32_t column_of(const Term& term) const { return terms_.column_of(term.hash); }
    std::uint32_t term_columns() const { return terms_.size(); }
    std::uint32_t columns() const;
    std::uint32_t network_columns() const;

    learn::Row row(const Report& report) const;
    learn::Row network_row(const Report& report) const;

private:
    learn::Vocabulary terms_;
    learn::Vocabulary cues_;
    bool reads_vector_ = false;
};

using Networks = std::vector<learn::NeuralNetwork>;

// Either model is absent when its share of the log odds is 0.
struct Partners {
    float kind_share = 0;
    float network_share = 0;
    std::vector<int> class_of_output;
    std::shared_ptr<const learn::Logistic> kinds;
    std::shared_ptr<const Networks> networks;
};

// The part of a model that is fitted, apart from its terms.
struct Weights {
    learn::Logistic linear;
    Partners partners;
    float trust = 0;  // how much of the base model's score is added
    float slope = 1;  // these two calibrate a model of two classes
    float shift = 0;

    // Log odds against class 0. `base` is empty when there is no base model.
    std::vector<float> scores(const learn::Row& row, const learn::Row& network_row, std::span<const float> base) const;
};

struct TextModel {
    std::vector<std::string> classes;
    TermSpace space;
    Weights weights;
    std::shared_ptr<const TextModel> base;  // the shipped model that this one corrects; may be null

    static TextModel load(const Json& saved);
    Json save() const;

    std::vector<float> scores(const Report& report) const;
    std::vector<float> probabilities(const Report& report) const;

    // The scores of `wanted` classes. One that this model lacks gets the mean.
    std::vector<float> scores_as(const Report& report, std::span<const std::string> wanted) const;

    // For each of the report's terms, what it adds to the logistic regression's log odds of the class against the mean
    // of the others.
    std::vector<float> contributions(const Report& report, std::string_view name) const;
};

}  // namespace threadsift::defects
