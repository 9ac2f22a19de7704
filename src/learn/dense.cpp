#include "learn/dense.hpp"

#include <algorithm>
#include <cmath>

#include "core/models.hpp"
#include "core/progress.hpp"
#include "learn/adam.hpp"
#include "learn/logistic.hpp"
#include "learn/minimize.hpp"
#include "learn/moments.hpp"
#include "learn/sampling.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

using Matrix = Eigen::MatrixXf;
using Column = Eigen::VectorXf;

constexpr int hidden_size = 96;
constexpr int epochs = 8;
constexpr std::size_t batch_size = 128;
constexpr float first_rate = 0.002F;
constexpr double dropout = 0.3;
constexpr double first_width = 0.14;  // of the hidden layer's random weights

Eigen::Map<const Column> column_of(const Dense& values) { return {values.data(), std::ssize(values)}; }

// A view of the weights, or of their gradient.
template <class M>
struct Layers {
    Layers(auto* data, int inputs, int classes)
        : hidden(data, hidden_size, inputs),
          bias(data + hidden.size(), hidden_size, 1),
          output(data + hidden.size() + hidden_size, classes, hidden_size) {}

    Eigen::Map<M> hidden;
    Eigen::Map<M> bias;
    Eigen::Map<M> output;
};

void add_gradient(std::span<const DenseExample* const> batch, const Layers<const Matrix>& weights,
                  Layers<Matrix> gradient, Random& random) {
    Matrix inputs(weights.hidden.cols(), std::ssize(batch));
    for (Eigen::Index i = 0; i < inputs.cols(); ++i) inputs.col(i) = column_of(batch[i]->inputs);
    for (float& input : std::span(inputs.data(), inputs.size()))
        input *= static_cast<float>(random.uniform() >= dropout) / static_cast<float>(1 - dropout);
    const Matrix hidden = ((weights.hidden * inputs).colwise() + weights.bias.col(0)).cwiseMax(0);
    Matrix errors = weights.output * hidden;
    for (Eigen::Index i = 0; i < errors.cols(); ++i) {
        errors.col(i) += column_of(batch[i]->offsets);
        softmax(std::span(errors.col(i).data(), errors.rows()));
        errors(batch[i]->label, i) -= 1;
    }
    const Matrix at_hidden = (weights.output.transpose() * errors).cwiseProduct(hidden.cwiseSign());
    gradient.output.noalias() += errors * hidden.transpose();
    gradient.hidden.noalias() += at_hidden * inputs.transpose();
    gradient.bias += at_hidden.rowwise().sum();
}

}  // namespace

Standardizer::Standardizer(std::span<const Dense* const> rows) {
    // Keeps a column that hardly varies from being blown up.
    constexpr double least_spread = 0.02;
    std::vector<Moments> columns(rows.front()->size());
    for (const Dense* row : rows) {
        for (std::size_t i = 0; i < columns.size(); ++i) columns[i].add((*row)[i]);
    }
    for (const Moments& column : columns) {
        means_.push_back(static_cast<float>(column.mean()));
        scales_.push_back(static_cast<float>(1 / std::sqrt(column.variance() + least_spread * least_spread)));
    }
}

Standardizer::Standardizer(const Json& saved)
    : means_(unpack<float>(saved.at("means"))), scales_(unpack<float>(saved.at("scales"))) {}

Json Standardizer::save() const { return {{"means", pack(means_)}, {"scales", pack(scales_)}}; }

void Standardizer::apply(Dense& row) const {
    constexpr float farthest = 4;
    require_sound(scales_.size() == means_.size() && row.size() >= means_.size());
    for (std::size_t i = 0; i < means_.size(); ++i)
        row[i] = std::isnan(row[i]) ? 0 : std::clamp((row[i] - means_[i]) * scales_[i], -farthest, farthest);
}

DenseNetwork::DenseNetwork(std::span<const DenseExample* const> examples, std::uint64_t seed)
    : inputs_(static_cast<int>(examples.front()->inputs.size())),
      classes_(static_cast<int>(examples.front()->offsets.size())),
      weights_(hidden_size * (inputs_ + 1 + classes_)) {
    Random random(seed);
    for (float& weight : std::span(weights_).first(hidden_size * inputs_))
        weight = static_cast<float>((random.uniform() - 0.5) * first_width);
    Adam adam(std::ssize(weights_));
    std::vector<const DenseExample*> order(examples.begin(), examples.end());
    for (int epoch = 0; epoch < epochs; ++epoch) {
        throw_if_interrupted();
        random.shuffle(order);
        for (std::size_t done = 0; done < order.size(); done += batch_size) {
            add_gradient(std::span(order).subspan(done, std::min(batch_size, order.size() - done)),
                         {weights_.data(), inputs_, classes_}, {adam.gradient.data(), inputs_, classes_}, random);
            adam.step(weights_, first_rate * (1 - static_cast<float>(epoch * order.size() + done) /
                                                      static_cast<float>(epochs * order.size())));
        }
    }
}

DenseNetwork::DenseNetwork(const Json& saved)
    : inputs_(saved.at("inputs")), classes_(saved.at("classes")), weights_(unpack<float>(saved.at("weights"))) {}

Json DenseNetwork::save() const { return {{"inputs", inputs_}, {"classes", classes_}, {"weights", pack(weights_)}}; }

Dense DenseNetwork::probabilities(const DenseExample& example) const {
    require_sound(inputs_ == std::ssize(example.inputs) && classes_ == std::ssize(example.offsets) &&
                  std::ssize(weights_) == hidden_size * (inputs_ + 1 + classes_));
    const Layers<const Matrix> weights(weights_.data(), inputs_, classes_);
    const Column hidden = (weights.hidden * column_of(example.inputs) + weights.bias.col(0)).cwiseMax(0);
    Dense scores = example.offsets;
    Eigen::Map<Column>(scores.data(), classes_).noalias() += weights.output * hidden;
    softmax(scores);
    return scores;
}

Dense fit_choices(std::span<const Choice> choices, std::size_t columns, double c) {
    const auto objective = [&](std::span<const double> at, std::span<double> gradient) {
        const Dense weights(at.begin(), at.end());
        Eigen::Map<Eigen::VectorXd> slope(gradient.data(), std::ssize(gradient));
        slope = column_of(weights).cast<double>() / c;
        double loss = slope.squaredNorm() * c / 2;
        for (const auto& [options, chosen] : choices) {
            Dense errors = choice_shares(weights, options);
            loss -= std::log(std::max(errors[chosen], 1e-30F));
            errors[chosen] -= 1;
            for (std::size_t i = 0; i < options.size(); ++i)
                slope += (errors[i] * column_of(options[i])).cast<double>();
        }
        return loss;
    };
    constexpr int most_steps = 60;
    const std::vector<double> weights = minimize(objective, std::vector<double>(columns), most_steps);
    return {weights.begin(), weights.end()};
}

Dense choice_shares(const Dense& weights, std::span<const Dense> options) {
    Dense shares;
    for (const Dense& option : options) {
        require_sound(option.size() == weights.size());
        shares.push_back(column_of(weights).dot(column_of(option)));
    }
    if (!shares.empty()) softmax(shares);
    return shares;
}

}  // namespace threadsift::learn
