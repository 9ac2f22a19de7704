// Search by meaning: the cosine of the query's vector with every thread's, one byte a dimension. The sums are of
// integers, so they are the same on every processor.
#pragma once

#include <span>
#include <vector>

#include "search/index.hpp"

namespace threadsift::search {

// Fills `bytes`, and returns the scale from them to unit length: 0 for an empty vector.
float quantize(std::span<const float> vector, std::vector<std::int8_t>& bytes);

// Of unit length; all zero when the thread has none.
std::vector<float> vector_of(const Index& index, DocumentId id);

class DenseQuery {
public:
    // The index must have vectors.
    DenseQuery(const Index& index, std::span<const float> vector);

    float cosine(DocumentId id) const;
    std::vector<Scored> nearest(const Scope& scope, std::size_t limit, float least_cosine) const;

private:
    const Index& index_;
    std::vector<std::int16_t> values_;
    float scale_;
};

}  // namespace threadsift::search
