#include "search/likeness.hpp"

#include <cmath>

#include "learn/ranking_metrics.hpp"
#include "learn/sparse.hpp"
#include "search/dense.hpp"
#include "text/encoder.hpp"

namespace threadsift::search {
namespace {

using learn::Row;

constexpr float title_emphasis = 3;
constexpr float fading_terms = 60;  // a term this far into the opening post counts half
constexpr std::size_t kin_terms = 40;
constexpr std::size_t best_count = 12;
constexpr float meaning_emphasis = 2;

void normalize(Row& row) {
    float squares = 0;
    for (const learn::Cell& cell : row) squares += cell.value * cell.value;
    for (learn::Cell& cell : row) cell.value /= std::sqrt(squares);
}

float dot(const Row& row, std::span<const float> dense) {
    float sum = 0;
    for (const learn::Cell& cell : row) sum += cell.value * dense[cell.column];
    return sum;
}

// Gives each term that one search meets a column.
class TermSpace {
public:
    explicit TermSpace(const Index& index) : index_(index) {}

    std::size_t size() const { return weights_.size(); }

    // Null for a word that has none.
    const Sense* sense_of(std::uint32_t column) const { return senses_[column]; }

    std::uint32_t column_of(Hash term) {
        const auto [found, is_new] = columns_.try_emplace(term, size());
        if (is_new) {
            const TermStatistics statistics = index_.statistics(term);
            weights_.push_back(index_.idf(statistics.threads) * index_.topicality(statistics));
            counts_.push_back(0);
            senses_.push_back(statistics.sense);
        }
        return found->second;
    }

    // Of unit length, for the first `terms` of the head.
    Row row_of(DocumentId id, std::size_t terms) {
        const Segment& segment = index_.segment_of(id);
        const Document& document = index_.document(id);
        Row row;
        float place = 0;
        for (const HeadTerm term : slice(segment.head_of(document), 0, terms)) {
            if (++place; term.stop) continue;
            const std::uint32_t column = column_of(at(segment.terms, term.term).hash);
            if (counts_[column] == 0) row.push_back({column, 0});
            counts_[column] += place <= document.title_terms ? title_emphasis : fading_terms / (fading_terms + place);
        }
        for (auto& [column, value] : row) value = weights_[column] * std::log1p(std::exchange(counts_[column], 0));
        normalize(row);
        return row;
    }

private:
    const Index& index_;
    ankerl::unordered_dense::map<Hash, std::uint32_t> columns_;
    std::vector<float> weights_;
    std::vector<const Sense*> senses_;
    std::vector<float> counts_;  // all 0 between calls
};

// The sum of the senses of a row's words, of unit length.
text::Vector gist_of(const TermSpace& space, const Row& row) {
    std::array<float, features::WordVectors::size> sum{};
    for (const auto [column, value] : row) {
        if (const Sense* sense = space.sense_of(column))
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += value * static_cast<float>((*sense)[i]);
    }
    text::normalize(sum);
    return {sum.begin(), sum.end()};
}

float cosine(const Sense* one, const Sense* other) {
    if (!one || !other) return 0;
    int sum = 0;
    for (std::size_t i = 0; i < one->size(); ++i) sum += (*one)[i] * (*other)[i];
    return static_cast<float>(sum) / (features::WordVectors::unit * features::WordVectors::unit);
}

void compare_senses(const TermSpace& space, const Row& asked, std::span<const Row> heads, std::span<Likeness> result) {
    const text::Vector gist = gist_of(space, asked);
    for (std::size_t i = 0; i < heads.size(); ++i) result[i].gist = text::dot(gist, gist_of(space, heads[i]));

    float total = 0;
    for (const learn::Cell& cell : asked) total += cell.value;
    std::vector<float> kinship(space.size());
    for (const auto [own, weight] : asked) {
        for (std::uint32_t column = 0; column < space.size(); ++column)
            kinship[column] = column == own ? 1 : cosine(space.sense_of(own), space.sense_of(column));
        for (std::size_t i = 0; i < heads.size(); ++i) {
            float nearest = 0;
            for (const learn::Cell& cell : heads[i] | std::views::take(kin_terms))
                nearest = std::max(nearest, kinship[cell.column]);
            result[i].kin_cover += nearest * weight / total;
        }
    }
}

// How much each candidate counts among the best.
std::vector<float> shares_of_best(std::span<const float> scores) {
    std::vector<float> shares(scores.size());
    float rank = 0;
    for (const std::size_t i : learn::order_by_score(scores) | std::views::take(best_count))
        shares[i] = 1 / (3 + rank++);
    return shares;
}

// The cosine of each row with the sum of the best rows, leaving itself out.
std::vector<float> likeness_to_best(std::span<const Row> rows, std::span<const float> shares, std::size_t columns) {
    std::vector<float> sum(columns);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (shares[i] == 0) continue;
        for (const auto [column, value] : rows[i]) sum[column] += shares[i] * value;
    }
    float squares = 0;
    for (const float value : sum) squares += value * value;
    std::vector<float> cosines;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const float own = rows[i].empty() ? 0 : shares[i];
        const float product = dot(rows[i], sum);
        const float others = squares - 2 * own * product + own * own;
        cosines.push_back(others > 1e-4F ? (product - own) / std::sqrt(others) : 0);
    }
    return cosines;
}

Row contrasted(std::span<const float> vector, std::span<const float> mean) {
    constexpr float share_taken = 0.8F;
    Row row(vector.size());
    for (std::uint32_t i = 0; i < vector.size(); ++i) row[i] = {i, vector[i] - share_taken * mean[i]};
    if (std::ranges::any_of(row, &learn::Cell::value)) normalize(row);
    return row;
}

void compare_meanings(const Index& index, const Query& query, std::span<const DocumentId> candidates,
                      std::span<const float> shares, std::span<Likeness> result) {
    std::vector<std::vector<float>> vectors;
    std::vector<float> mean(text::vector_size);
    for (const DocumentId id : candidates) {
        vectors.push_back(vector_of(index, id));
        for (std::size_t i = 0; i < mean.size(); ++i)
            mean[i] += vectors.back()[i] / static_cast<float>(candidates.size());
    }
    std::vector<float> asked;
    for (const learn::Cell& cell : contrasted(query.vector, mean)) asked.push_back(cell.value);
    std::vector<Row> rows;
    rows.reserve(vectors.size());
    for (const std::vector<float>& vector : vectors) rows.push_back(contrasted(vector, mean));
    const std::vector<float> to_best = likeness_to_best(rows, shares, text::vector_size);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        result[i].meaning_in_contrast = dot(rows[i], asked);
        result[i].meaning_to_best = to_best[i];
    }
}

}  // namespace

std::vector<Likeness> measure_likeness(const Index& index, const Query& query, std::span<const DocumentId> candidates,
                                       std::span<const float> match) {
    TermSpace space(index);
    std::vector<Row> heads;
    std::vector<Row> titles;
    for (const DocumentId id : candidates) {
        heads.push_back(space.row_of(id, index.document(id).head_terms));
        titles.push_back(space.row_of(id, index.document(id).title_terms));
    }
    Row asked;
    for (const auto& [term, weight] : weighted_forms(index, query)) asked.push_back({space.column_of(term), weight});
    normalize(asked);
    std::vector<float> asked_dense(space.size());
    for (const auto [column, value] : asked) asked_dense[column] = std::max(asked_dense[column], value);

    std::vector<Likeness> result(candidates.size());
    compare_senses(space, asked, heads, result);
    std::vector<float> scores(match.begin(), match.end());
    for (std::size_t i = 0; i < candidates.size(); ++i) scores[i] += result[i].words = dot(heads[i], asked_dense);
    if (!query.vector.empty()) {
        const DenseQuery dense(index, query.vector);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            result[i].meaning = dense.cosine(candidates[i]);
            scores[i] += meaning_emphasis * result[i].meaning;
        }
    }

    const std::vector<float> shares = shares_of_best(scores);
    const std::vector<float> words_to_best = likeness_to_best(heads, shares, space.size());
    const std::vector<float> title_to_best = likeness_to_best(titles, shares, space.size());
    float defects = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) defects += shares[i] * index.document(candidates[i]).defect;
    const float total = std::ranges::fold_left(shares, 0.F, std::plus());
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        result[i].both_defects = index.document(candidates[i]).defect * defects / total;
        result[i].words_to_best = words_to_best[i];
        result[i].title_to_best = title_to_best[i];
    }
    if (!query.vector.empty()) compare_meanings(index, query, candidates, shares, result);
    return result;
}

}  // namespace threadsift::search
