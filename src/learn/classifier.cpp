#include "learn/classifier.hpp"

#include <algorithm>
#include <array>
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
    Fitted(std::string_view method, Model model) : method_(method), model_(std::move(model)) {}

    std::vector<float> probabilities(std::span<const Cell> row) const override { return model_.probabilities(row); }
    Json save() const override { return {{"method", method_}, {"model", model_.save()}}; }

private:
    std::string_view method_;
    Model model_;
};

template <class Model>
Model construct(const Json& saved) {
    return Model(saved);
}

// A model needs `probabilities` and `save`.
template <auto fit, auto load>
constexpr Method method_of(std::string_view name) {
    using Model = decltype(load(Json()));
    return {name,
            [](std::string_view own, const Examples& examples, const ClassifierOptions& options)
                -> std::unique_ptr<Classifier> { return std::make_unique<Fitted<Model>>(own, fit(examples, options)); },
            [](std::string_view own, const Json& saved) -> std::unique_ptr<Classifier> {
                return std::make_unique<Fitted<Model>>(own, load(saved));
            }};
}

Logistic fit_maximum_entropy(const Examples& examples, const ClassifierOptions& options) {
    return fit_logistic(examples.rows, examples.labels, examples.columns, examples.classes, {.c = options.c});
}
NaiveBayes fit_bayes(const Examples& examples, const ClassifierOptions& /*options*/) {
    return {examples.rows, examples.labels, examples.columns, examples.classes};
}
DecisionTree fit_tree(const Examples& examples, const ClassifierOptions& /*options*/) { return DecisionTree(examples); }
NeuralNetwork fit_network(const Examples& examples, const ClassifierOptions& options) {
    return {examples, {.seed = options.seed}};
}

constexpr std::array methods{
    method_of<fit_svm, Logistic::load>("svm"),
    method_of<fit_maximum_entropy, Logistic::load>("logistic"),
    method_of<fit_bayes, construct<NaiveBayes>>("bayes"),
    method_of<fit_tree, construct<DecisionTree>>("tree"),
    method_of<fit_network, construct<NeuralNetwork>>("network"),
};
constexpr auto names = std::apply([](const auto&... method) { return std::array{method.name...}; }, methods);

}  // namespace

constexpr std::span<const std::string_view> method_names = names;

Method parse_method(std::string_view name) {
    const auto* found = std::ranges::find(methods, name, &Method::name);
    if (found == methods.end())
        throw UsageError("there is no classifier \"{}\"; choose from {}", name, fmt::join(names, ", "));
    return *found;
}

std::unique_ptr<Classifier> fit_classifier(Method method, const Examples& examples, const ClassifierOptions& options) {
    return method.fit(method.name, examples, options);
}

std::unique_ptr<Classifier> load_classifier(const Json& saved) {
    const Method method = parse_method(saved.at("method").get<std::string>());
    return method.load(method.name, saved.at("model"));
}

}  // namespace threadsift::learn
