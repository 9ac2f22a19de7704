#include "learn/minimize.hpp"

#include <algorithm>
#include <memory>

#include <lbfgs.h>

#include "core/progress.hpp"

namespace threadsift::learn {
namespace {

struct Search {
    const Objective& objective;
    std::size_t size;
    std::exception_ptr failure;  // an exception may not cross the C library
};

double evaluate(void* instance, const double* x, double* gradient, int padded_size, double /*step*/) {
    auto& search = *static_cast<Search*>(instance);
    std::fill_n(gradient, padded_size, 0.0);
    try {
        throw_if_interrupted();
        return search.failure ? 0 : search.objective({x, search.size}, {gradient, search.size});
    } catch (...) {
        search.failure = std::current_exception();
        return 0;
    }
}

}  // namespace

std::vector<double> minimize(const Objective& objective, std::vector<double> start, int max_steps, double tolerance) {
    if (start.empty()) return start;
    // A vectorised build of the library wants a multiple of this many variables.
    constexpr std::size_t block = 16;
    const auto padded_size = static_cast<int>((start.size() + block - 1) / block * block);
    const std::unique_ptr<double, decltype(&lbfgs_free)> x(lbfgs_malloc(padded_size), lbfgs_free);
    std::fill(std::ranges::copy(start, x.get()).out, x.get() + padded_size, 0.0);

    lbfgs_parameter_t parameters;
    lbfgs_parameter_init(&parameters);
    parameters.max_iterations = max_steps;
    parameters.past = 5;
    parameters.delta = tolerance;
    Search search{objective, start.size(), nullptr};
    // However the search ends, `x` holds the best point that it accepted.
    lbfgs(padded_size, x.get(), nullptr, evaluate, nullptr, &search, &parameters);
    if (search.failure) std::rethrow_exception(search.failure);
    std::copy_n(x.get(), start.size(), start.begin());
    return start;
}

}  // namespace threadsift::learn
