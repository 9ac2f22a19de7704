#include "learn/neural_network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/models.hpp"
#include "learn/logistic.hpp"
#include "learn/sampling.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

constexpr std::size_t min_steps = 4000;
constexpr float input_spread = 0.1F;
constexpr float output_spread = 0.3F;

template <class Layer>
void add_scaled(Layer& __restrict sum, const Layer& __restrict layer, float scale) {
    for (std::size_t unit = 0; unit < sum.size(); ++unit) sum[unit] += scale * layer[unit];
}

}  // namespace

NeuralNetwork::NeuralNetwork(const Examples& examples, const NetworkOptions& options)
    : inputs_(examples.columns + 1), outputs_(examples.classes), bias_(examples.classes) {
    Random random(options.seed);
    const auto scatter = [&](std::vector<Layer>& layers, float spread) {
        for (float& weight : layers | std::views::join) weight = spread * static_cast<float>(2 * random.uniform() - 1);
    };
    scatter(inputs_, input_spread);
    scatter(outputs_, output_spread);
    inputs_.back().fill(input_spread);  // every unit starts active
    if (examples.rows.empty()) return;

    std::vector<std::size_t> order(examples.rows.size());
    std::iota(order.begin(), order.end(), 0);
    const std::size_t steps = std::max(min_steps, options.passes * order.size());
    Row thinned;
    Layer kept{};
    for (std::size_t done = 0; done < steps; ++done) {
        if (done % order.size() == 0) random.shuffle(order);
        const std::size_t i = order[done % order.size()];
        thinned.resize(examples.rows[i].size());
        std::size_t size = 0;
        for (const auto [column, value] : examples.rows[i]) {
            thinned[size] = {column, value / (1 - options.input_dropout)};
            size += random.uniform() >= options.input_dropout;
        }
        for (float& scale : kept) scale = (random.uniform() >= options.unit_dropout) / (1 - options.unit_dropout);
        step(std::span(thinned).first(size), examples.labels[i],
             options.rate * static_cast<float>(steps - done) / steps, kept);
    }
}

void NeuralNetwork::step(std::span<const Cell> row, int label, float rate, const Layer& kept) {
    Layer units = hidden(row);
    std::ranges::transform(units, kept, units.begin(), std::multiplies{});
    std::vector<float> errors = output(units);
    errors[label] -= 1;

    // A long row takes a shorter step, so that no scale of the features makes the descent diverge.
    float squares = 1;
    for (const Cell cell : row) squares += cell.value * cell.value;
    float unit_squares = 1;
    for (const float unit : units) unit_squares += unit * unit;

    Layer blame{};
    for (std::size_t k = 0; k < errors.size(); ++k) {
        add_scaled(blame, outputs_[k], errors[k]);
        add_scaled(outputs_[k], units, -rate * errors[k] / unit_squares);
        bias_[k] -= rate * errors[k] / unit_squares;
    }
    for (std::size_t unit = 0; unit < width; ++unit) blame[unit] *= units[unit] > 0 ? -rate * kept[unit] / squares : 0;
    for (const auto [column, value] : row) add_scaled(inputs_[column], blame, value);
    add_scaled(inputs_.back(), blame, 1);
}

NeuralNetwork::Layer NeuralNetwork::hidden(std::span<const Cell> row) const {
    Layer units = inputs_.back();
    for (const auto [column, value] : row) add_scaled(units, inputs_[column], value);
    for (float& unit : units) unit = std::max(unit, 0.0F);
    return units;
}

std::vector<float> NeuralNetwork::output(const Layer& units) const {
    std::vector<float> scores = bias_;
    for (std::size_t k = 0; k < scores.size(); ++k) {
        scores[k] = std::inner_product(units.begin(), units.end(), outputs_[k].begin(), scores[k]);
    }
    softmax(scores);
    return scores;
}

std::vector<float> NeuralNetwork::probabilities(std::span<const Cell> row) const {
    require_columns(row, inputs_.size() - 1);
    return output(hidden(row));
}

NeuralNetwork::NeuralNetwork(const Json& saved)
    : outputs_(unpack<Layer>(saved.at("outputs"))), bias_(unpack<float>(saved.at("bias"))) {
    const float step = saved.at("step");
    const auto steps = unpack<std::int8_t>(saved.at("inputs"));
    inputs_.resize(steps.size() / width);
    require_sound(!inputs_.empty() && !outputs_.empty() && outputs_.size() == bias_.size());
    for (std::size_t i = 0; i < inputs_.size() * width; ++i) inputs_[i / width][i % width] = step * steps[i];
}

Json NeuralNetwork::save() const {
    float step = 1e-9F;
    for (const float weight : inputs_ | std::views::join) step = std::max(step, std::abs(weight) / 127);
    std::vector<std::int8_t> steps;
    for (const float weight : inputs_ | std::views::join)
        steps.push_back(static_cast<std::int8_t>(std::lround(weight / step)));
    return {{"step", step}, {"inputs", pack(steps)}, {"outputs", pack(outputs_)}, {"bias", pack(bias_)}};
}

}  // namespace threadsift::learn
