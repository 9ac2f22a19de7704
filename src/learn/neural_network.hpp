// A network with one hidden layer of rectified units, fitted by stochastic gradient descent. A step touches only the
// weights of the row's own columns.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "learn/classifier.hpp"

namespace threadsift::learn {

struct NetworkOptions {
    std::size_t passes = 6;
    float rate = 0.1F;
    // The shares of inputs and of hidden units that each step leaves out.
    float input_dropout = 0;
    float unit_dropout = 0;
    std::uint64_t seed = 1;
};

class NeuralNetwork {
public:
    NeuralNetwork(const Examples& examples, const NetworkOptions& options);
    explicit NeuralNetwork(const Json& saved);
    Json save() const;  // input weights are rounded to 8 bits

    std::vector<float> probabilities(std::span<const Cell> row) const;

private:
    static constexpr std::size_t width = 64;
    using Layer = std::array<float, width>;

    Layer hidden(std::span<const Cell> row) const;
    std::vector<float> output(const Layer& units) const;
    void step(std::span<const Cell> row, int label, float rate, const Layer& kept);

    std::vector<Layer> inputs_;   // for each column, then the bias
    std::vector<Layer> outputs_;  // for each class
    std::vector<float> bias_;
};

}  // namespace threadsift::learn
