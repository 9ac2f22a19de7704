// The <row Name="value" .../> elements of a Stack Exchange dump. An XML parser would stop at the first character that
// XML forbids, which real dumps hold, and could not share one file among the cores.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/records.hpp"

namespace threadsift::ingest {

std::optional<Cut> cut_xml_row(std::string_view ahead, bool last);

class XmlRow {
public:
    // Views `element`. Throws when it is not well formed.
    explicit XmlRow(std::string_view element);

    // Empty when absent. Characters that XML forbids are dropped.
    std::string text(std::string_view name) const;
    std::optional<std::int64_t> integer(std::string_view name) const;

private:
    std::string_view raw(std::string_view name) const;

    std::vector<std::pair<std::string_view, std::string_view>> attributes_;
};

}  // namespace threadsift::ingest
