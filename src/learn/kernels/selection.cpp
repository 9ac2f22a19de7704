// Finds the few numbers of a long row that matter.
#include "learn/selection.hpp"

#define HWY_TARGET_INCLUDE "learn/kernels/selection.cpp"
#include <hwy/foreach_target.h>
// What uses Highway must follow that.
#include "learn/kernels/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace threadsift::learn::HWY_NAMESPACE {
namespace {

std::size_t places_reaching(std::span<const float> values, float least, std::span<std::int32_t> places) {
    std::size_t count = 0;
    std::size_t first = 0;
    for (; first + lanes <= values.size(); first += lanes) {
        const auto reaching = hn::RebindMask(integers, hn::LoadU(floats, &values[first]) >= hn::Set(floats, least));
        hn::StoreU(hn::Compress(hn::Iota(integers, first), reaching), integers, &places[count]);
        count += hn::CountTrue(integers, reaching);
    }
    for (; first < values.size(); ++first)
        if (values[first] >= least) places[count++] = static_cast<std::int32_t>(first);
    return count;
}

}  // namespace
}  // namespace threadsift::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace threadsift::learn {

HWY_EXPORT(places_reaching);
std::size_t places_reaching(std::span<const float> values, float least, std::span<std::int32_t> places) {
    return HWY_DYNAMIC_DISPATCH(places_reaching)(values, least, places);
}

}  // namespace threadsift::learn
#endif
