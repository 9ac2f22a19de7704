// The paper's models: features chosen by a filter and then a wrapper, and one of the five classifiers.
#pragma once

#include <memory>

#include "defects/paper/space.hpp"
#include "defects/tasks.hpp"

namespace threadsift::defects::paper {

// A classifier, and the columns of a space that it reads.
struct Fit {
    std::vector<std::uint32_t> columns;
    std::shared_ptr<const learn::Classifier> classifier;

    std::vector<float> probabilities(const learn::Row& row) const;
};

// `rows` are those of all threads. Of two classes, the smaller is repeated to balance them, as in the paper.
Fit fit(learn::Method method, std::span<const learn::Row> rows, const TrainingPart& part,
        std::vector<std::uint32_t> candidates, const Settings& settings);

std::vector<Measures> measure_all(const Measurer& measurer, const Labelled& labelled);

// Safe to use from many threads at once.
class Model {
public:
    Model(const Models& models, const Json& saved);
    static Model train(learn::Method method, Measurer measurer, const Labelled& labelled, const Settings& settings);
    Json save() const;

    const std::vector<std::string>& classes() const { return classes_; }
    std::size_t feature_count() const { return fit_.columns.size(); }
    std::vector<float> probabilities(const text::Reading& reading) const;

private:
    Model(std::vector<std::string> classes, Measurer measurer, Space space, Fit fit);

    std::vector<std::string> classes_;
    Measurer measurer_;
    Space space_;
    Fit fit_;
};

}  // namespace threadsift::defects::paper
