#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace threadsift::learn {

// Rows of numbers, one after another, from the start of a cache line. A new one is not filled, since its maker writes
// every cell. It must stay on the thread that made it.
class Matrix {
public:
    Matrix(std::size_t rows, std::size_t columns);

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }

    std::span<float> operator[](std::size_t row) { return {cells_.get() + row * columns_, columns_}; }
    std::span<const float> operator[](std::size_t row) const { return {cells_.get() + row * columns_, columns_}; }

private:
    struct Release {
        std::size_t bytes;
        void operator()(float* cells) const;
    };

    std::size_t rows_;
    std::size_t columns_;
    std::unique_ptr<float, Release> cells_;
};

}  // namespace threadsift::learn
