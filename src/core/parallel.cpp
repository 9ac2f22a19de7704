#include "core/parallel.hpp"

#include <memory>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "core/progress.hpp"

namespace threadsift {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto step = [&](std::size_t i) {
        throw_if_interrupted();
        work(i);
    };
    if (count == 1) return step(0);
    // Isolated, so that a call that waits for a nested loop is not entered again while it holds thread-local state.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, step); });
}

void limit_cores(std::size_t cores) {
    static std::unique_ptr<tbb::global_control> limit;
    limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, cores);
}

}  // namespace threadsift
