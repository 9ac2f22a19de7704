#pragma once

#include <span>
#include <vector>

#include "features/forms.hpp"

namespace threadsift::features {

// For each form, the commonest form that names the same thing, which may be itself.
//
// A form joins a cluster only if it is close to the cluster's leader too, so links never chain.
std::vector<std::uint32_t> find_synonyms(std::span<const Form> forms, const Knowledge& knowledge);

}  // namespace threadsift::features
