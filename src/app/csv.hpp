// Rows as a spreadsheet (RFC 4180), in which no cell can become a formula.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/verb.hpp"

namespace threadsift::app {

// A value as one line of a cell: nothing for null, and a list's items with "; " between them.
std::string cell_text(const Json& value);

class CsvWriter {
public:
    CsvWriter(const Verb& verb, std::function<void(std::string_view)> write) : verb_(verb), write_(std::move(write)) {}

    void add(Json row);
    void finish();

private:
    const Verb& verb_;
    std::function<void(std::string_view)> write_;
    std::vector<std::string> keys_;
    std::vector<Json> waiting_;  // until all keys are known
    bool has_header_ = false;
};

}  // namespace threadsift::app
