// The five classifiers that the papers compare, behind one interface, on sparse rows.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "learn/sparse.hpp"

namespace threadsift::learn {

// Labels run from 0 to classes - 1. A row names each column once at most.
struct Examples {
    std::span<const Row> rows;
    std::span<const int> labels;
    std::uint32_t columns = 0;
    std::uint32_t classes = 2;
};

struct ClassifierOptions {
    double c = 1;  // for `svm` and `logistic`: larger follows the data more closely
    std::uint64_t seed = 1;
};

// Safe to use from many threads at once.
class Classifier {
public:
    virtual ~Classifier() = default;

    // One for each class. Those of `svm` and `bayes` rank and decide well, but are not calibrated.
    virtual std::vector<float> probabilities(std::span<const Cell> row) const = 0;
    virtual Json save() const = 0;
};

// One row of the table in classifier.cpp.
struct Method {
    std::string_view name;
    std::unique_ptr<Classifier> (*fit)(std::string_view name, const Examples&, const ClassifierOptions&);
    std::unique_ptr<Classifier> (*load)(std::string_view name, const Json&);
};

extern const std::span<const std::string_view> method_names;
Method parse_method(std::string_view name);  // throws a UsageError

std::unique_ptr<Classifier> fit_classifier(Method method, const Examples& examples,
                                           const ClassifierOptions& options = {});
std::unique_ptr<Classifier> load_classifier(const Json& saved);

}  // namespace threadsift::learn
