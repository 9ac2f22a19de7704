#include "search/dense.hpp"

#include <cmath>

#include "search/best_list.hpp"
#include "text/encoder.hpp"

namespace threadsift::search {
namespace {

template <class Integer>
float round_to(std::span<const float> vector, float largest_integer, std::vector<Integer>& integers) {
    float largest = 0;
    for (const float value : vector) largest = std::max(largest, std::abs(value));
    integers.assign(vector.size(), 0);
    if (largest == 0) return 0;
    double squares = 0;
    for (std::size_t i = 0; i < vector.size(); ++i) {
        integers[i] = static_cast<Integer>(std::lrint(vector[i] / largest * largest_integer));
        squares += integers[i] * integers[i];
    }
    return static_cast<float>(1 / std::sqrt(squares));
}

Mapped<std::int8_t> bytes_of(const Index& index, DocumentId id) {
    return slice(index.segment_of(id).vectors, place_in_segment(id) * text::vector_size, text::vector_size);
}

}  // namespace

float quantize(std::span<const float> vector, std::vector<std::int8_t>& bytes) { return round_to(vector, 127, bytes); }

std::vector<float> vector_of(const Index& index, DocumentId id) {
    std::vector<float> vector(std::from_range, bytes_of(index, id));
    for (float& value : vector) value *= index.document(id).vector_scale;
    return vector;
}

DenseQuery::DenseQuery(const Index& index, std::span<const float> vector)
    : index_(index), scale_(round_to(vector, 4095, values_)) {}

float DenseQuery::cosine(DocumentId id) const {
    const std::int8_t* const bytes = bytes_of(index_, id).data();
    const std::int16_t* const values = values_.data();
    std::int32_t sum = 0;
    for (std::size_t i = 0; i < text::vector_size; ++i) sum += std::int16_t{bytes[i]} * values[i];
    return static_cast<float>(sum) * scale_ * index_.document(id).vector_scale;
}

std::vector<Scored> DenseQuery::nearest(const Scope& scope, std::size_t limit, float least_cosine) const {
    BestList best(index_, scope, limit, least_cosine);
    for (std::size_t number = 0; number < index_.segments().size(); ++number) {
        for (std::size_t place = 0; place < index_.segments()[number].documents.size(); ++place) {
            const DocumentId id = document_id(number, place);
            best.offer({id, cosine(id)});
        }
    }
    return std::move(best).sorted();
}

}  // namespace threadsift::search
