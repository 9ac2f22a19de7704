#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace threadsift {

// Calls work(0) to work(count - 1) on all cores and rethrows a failure. To give the same result on any number of
// cores, let each call write only its own slot, and sum the slots afterwards.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

template <class Work>
auto parallel_map(std::size_t count, const Work& work) {
    using Result = std::invoke_result_t<Work, std::size_t>;
    static_assert(!std::is_same_v<Result, bool>, "neighbours in a vector<bool> share a byte");
    std::vector<Result> results(count);
    parallel_for(count, [&](std::size_t i) { results[i] = work(i); });
    return results;
}

// For the whole process.
void limit_cores(std::size_t cores);

}  // namespace threadsift
