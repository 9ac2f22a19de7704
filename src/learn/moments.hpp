#pragma once

#include <algorithm>
#include <cmath>

namespace threadsift::learn {

// The mean and variance of the values added, leaving out NaN. Both are 0 for no values.
class Moments {
public:
    void add(double value) {
        if (std::isnan(value)) return;
        ++count_;
        sum_ += value;
        squares_ += value * value;
    }

    double mean() const { return sum_ / std::max(count_, 1.0); }
    double variance() const { return std::max(squares_ / std::max(count_, 1.0) - mean() * mean(), 0.0); }

private:
    double count_ = 0;
    double sum_ = 0;
    double squares_ = 0;
};

}  // namespace threadsift::learn
