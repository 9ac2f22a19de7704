#include <gtest/gtest.h>

#include "core/models.hpp"
#include "core/temporary_folder.hpp"
#include "search/index.hpp"
#include "search/segment_writer.hpp"

namespace threadsift::search {
namespace {

TEST(Members, DaysFarApartDoNotOverflow) {
    const features::WordVectors words(Models(Profile::fast).load("words"));
    SegmentWriter writer(words, false);
    writer.add({.posts = {{.member = 7, .day = -2'000'000'000}, {.member = 7, .day = 2'000'000'000}}});
    const TemporaryFolder folder;
    const Index index(folder.path(), {.segments = {{write_index_file(folder.path(), std::move(writer).finish())}}});
    EXPECT_FLOAT_EQ(measure_members(index, index.current_documents()).at(0).active_days, 4e9F);
}

}  // namespace
}  // namespace threadsift::search
