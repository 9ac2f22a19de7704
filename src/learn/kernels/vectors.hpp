// What the kernels share. Highway includes this once for each instruction set, hence the guard that toggles.
#if defined(THREADSIFT_KERNEL_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef THREADSIFT_KERNEL_VECTORS
#undef THREADSIFT_KERNEL_VECTORS
#else
#define THREADSIFT_KERNEL_VECTORS
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace threadsift::learn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<std::int32_t> integers;
constexpr hn::ScalableTag<std::int16_t> pairs;
using Floats = hn::Vec<decltype(floats)>;
using Integers = hn::Vec<decltype(integers)>;

constexpr std::size_t lanes = hn::MaxLanes(floats);

// A tile of a product is as large as the registers can hold. One past the last row does that row again.
constexpr std::size_t tile_rows = HWY_TARGET == HWY_AVX3 ? 6 : 3;
constexpr std::size_t tile_vectors = 4;

template <std::size_t count, class Step>
HWY_INLINE void unrolled(const Step& step) {
    if constexpr (count > 0) {
        unrolled<count - 1>(step);
        step(count - 1);
    }
}

// Highway uses VNNI only with 512 bits and several later extensions, which leaves out most laptops.
inline bool has_vnni() {
#if HWY_TARGET == HWY_AVX3
    return __builtin_cpu_supports("avx512vnni");
#elif HWY_TARGET == HWY_AVX2
    return __builtin_cpu_supports("avxvnni");
#else
    return false;
#endif
}

}  // namespace threadsift::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
