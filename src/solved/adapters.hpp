// Models that learn only where a user's labels differ from the shipped model, so that a few dozen threads help.
#pragma once

#include "solved/methods.hpp"

namespace threadsift::solved {

// A role that no post is labelled with is never chosen.
Json fit_role_adapter(Cases cases);
Reviser load_role_adapter(const Json& saved);

Json fit_outcome_adapter(Cases cases);
Reviser load_outcome_adapter(const Json& saved);

}  // namespace threadsift::solved
