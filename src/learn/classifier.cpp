#include "learn/classifier.hpp"

#include <algorithm>
#include <utility>

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "learn/decision_tree.hpp"
#include "learn/logistic.hpp"
#include "learn/naive_bayes.hpp"
#include "learn/neural_network.hpp"
#include "learn/svm.hpp"

namespace threadsift::learn {
namespace {

template <class Model>
class Fitted final : public Classifier {
public:
    Fitted(Method method, Model model) : method_(method), model_(std::move(model)) {}

    std::vector<float> probabilities(std::span<const Cell> row) const override { return model_.probabilities(row); }
    Json save() const override { return {{"method", name_of(method_)}, {"model", model_.save()}}; }

private:
    Method method_;
    Model model_;
};

template <class Model>
std::unique_ptr<Classifier> wrap(Method method, Model model) {
    return std::make_unique<Fitted<Model>>(method, std::move(model));
}

}  // namespace

Method parse_method(std::string_view name) {
    const auto found = std::ranges::find(method_names, name);
    if (found == method_names.end()) {
        throw UsageError("there is no classifier \"{}\"; choose from {}", name, fmt::join(method_names, ", "));
    }
    return static_cast<Method>(found - method_names.begin());
}

std::unique_ptr<Classifier> fit_classifier(Method method, const Examples& examples, const ClassifierOptions& options) {
    const auto& [rows, labels, columns, classes] = examples;
    switch (method) {
        case Method::svm:
            return wrap(method, fit_svm(examples, options));
        case Method::logistic:
            return wrap(method, fit_logistic(rows, labels, columns, classes, {.c = options.c}));
        case Method::bayes:
            return wrap(method, NaiveBayes(rows, labels, columns, classes));
        case Method::tree:
            return wrap(method, DecisionTree(examples));
        case Method::network:
            return wrap(method, NeuralNetwork(examples, {.seed = options.seed}));
    }
    std::unreachable();
}

std::unique_ptr<Classifier> load_classifier(const Json& saved) {
    const Method method = parse_method(saved.at("method").get<std::string>());
    const Json& model = saved.at("model");
    switch (method) {
        case Method::svm:
        case Method::logistic:
            return wrap(method, Logistic::load(model));
        case Method::bayes:
            return wrap(method, NaiveBayes(model));
        case Method::tree:
            return wrap(method, DecisionTree(model));
        case Method::network:
            return wrap(method, NeuralNetwork(model));
    }
    std::unreachable();
}

}  // namespace threadsift::learn
