#pragma once

#include <span>
#include <vector>

#include "features/forms.hpp"

namespace threadsift::features {

// For each form, the first form of its broader group, which may be itself. The leading forms, a bounded number, are
// clustered by average linkage; each later one joins the nearest of those clusters, or stands alone.
// `threads` holds places in `forms`.
std::vector<std::uint32_t> find_aspects(std::span<const Form* const> forms, const NamedTogether& threads);

}  // namespace threadsift::features
