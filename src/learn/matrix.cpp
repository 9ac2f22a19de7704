#include "learn/matrix.hpp"

#include <bit>
#include <memory_resource>

namespace threadsift::learn {
namespace {

constexpr std::size_t cache_line = 64;

// malloc gives large blocks back to the system, and faulting them in again took a third of the reader's time.
std::pmr::memory_resource& matrix_pool() {
    thread_local std::pmr::unsynchronized_pool_resource pool({.largest_required_pool_block = 1 << 20});
    return pool;
}

}  // namespace

Matrix::Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
    const std::size_t bytes = std::bit_ceil(rows * columns * sizeof(float));
    cells_ = {static_cast<float*>(matrix_pool().allocate(bytes, cache_line)), Release{bytes}};
}

void Matrix::Release::operator()(float* cells) const { matrix_pool().deallocate(cells, bytes, cache_line); }

}  // namespace threadsift::learn
