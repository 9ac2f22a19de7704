// Excel's .xlsx: a zip file of XML sheets. Each sheet streams through the reader of CSV. FreeXL would hold it whole,
// and loses the inline strings that pandas writes.
#include <libxml/xmlreader.h>
#include <re2/re2.h>

#include "core/error.hpp"
#include "core/strings.hpp"
#include "ingest/format.hpp"
#include "ingest/limits.hpp"
#include "ingest/table/table.hpp"
#include "ingest/unpack.hpp"

namespace threadsift::ingest {
namespace {

// Walks the starts of elements, and the text within them.
class XmlWalk {
public:
    explicit XmlWalk(Input& input) : input_(input) {
        reader_.reset(xmlReaderForIO(supply, nullptr, this, nullptr, nullptr,
                                     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING));
    }
    XmlWalk(const XmlWalk&) = delete;

    const std::string& name() const { return input_.name(); }

    bool next() {
        const int status = xmlTextReaderRead(reader_.get());
        if (failure_) std::rethrow_exception(failure_);
        if (status < 0)
            throw Error("{} is damaged, or has a cell over the limit of 10 MB. Save the workbook again, or as CSV",
                        input_.name());
        return status == 1;
    }
    bool opens(std::string_view name) const {
        return type() == XML_READER_TYPE_ELEMENT && name == view(xmlTextReaderConstLocalName(reader_.get()));
    }
    bool closes(std::string_view name) const {
        const bool ends = type() == XML_READER_TYPE_END_ELEMENT || xmlTextReaderIsEmptyElement(reader_.get()) == 1;
        return ends && name == view(xmlTextReaderConstLocalName(reader_.get()));
    }
    std::string attribute(const char* name) const {
        xmlChar* const value = xmlTextReaderGetAttribute(reader_.get(), reinterpret_cast<const xmlChar*>(name));
        std::string text(view(value));
        xmlFree(value);
        return text;
    }

    // The text of a string or a cell, to the end of that element, without its formula or its phonetic reading.
    std::string text_within(std::string_view name) {
        std::string text;
        bool wanted = false;
        bool phonetic = false;
        while (!closes(name) && next()) {
            if (type() == XML_READER_TYPE_ELEMENT || type() == XML_READER_TYPE_END_ELEMENT) {
                phonetic = (phonetic || opens("rPh")) && !closes("rPh");
                wanted = !phonetic && (opens("t") || opens("v"));
            } else if (wanted) {
                text += view(xmlTextReaderConstValue(reader_.get()));
            }
        }
        static const RE2 escaped_control("_x00[01][0-9A-F]_");
        if (text.contains("_x00")) RE2::GlobalReplace(&text, escaped_control, "");
        return text;
    }

private:
    static std::string_view view(const xmlChar* text) {
        return text != nullptr ? reinterpret_cast<const char*>(text) : "";
    }
    int type() const { return xmlTextReaderNodeType(reader_.get()); }

    // An exception must not pass through libxml2's frames.
    static int supply(void* context, char* room, int size) {
        auto& self = *static_cast<XmlWalk*>(context);
        try {
            return static_cast<int>(self.input_.read(room, size));
        } catch (...) {
            self.failure_ = std::current_exception();
            return -1;
        }
    }

    Input& input_;
    std::exception_ptr failure_;
    std::unique_ptr<xmlTextReader, void (*)(xmlTextReader*)> reader_{nullptr, xmlFreeTextReader};
};

// What a sheet's cells refer to.
struct Workbook {
    std::vector<std::string> strings;
    std::vector<bool> style_is_date;
    bool counts_from_1904 = false;
};

void read_styles(XmlWalk& xml, Workbook& book) {
    static const RE2 built_in_date("1[4-9]|2[0-2]|2[7-9]|3[0-6]|5[0-8]");
    static const RE2 date_code(R"((?i)^("[^"]*"|\[[^\]]*\]|\\.|[^"\[\\])*?[dy])");
    std::set<std::string> own_dates;
    for (bool in_cell_styles = false; xml.next();) {
        if (xml.opens("numFmt") && RE2::PartialMatch(xml.attribute("formatCode"), date_code))
            own_dates.insert(xml.attribute("numFmtId"));
        in_cell_styles = (in_cell_styles || xml.opens("cellXfs")) && !xml.closes("cellXfs");
        if (!in_cell_styles || !xml.opens("xf")) continue;
        const std::string id = xml.attribute("numFmtId");
        book.style_is_date.push_back(own_dates.contains(id) || RE2::FullMatch(id, built_in_date));
    }
}

void read_shared_part(Input& part, Workbook& book) {
    const std::string& name = part.name();
    if (!name.ends_with("xl/styles.xml") && !name.ends_with("xl/sharedStrings.xml") &&
        !name.ends_with("xl/workbook.xml"))
        return;
    XmlWalk xml(part);
    if (name.ends_with("styles.xml")) return read_styles(xml, book);
    while (xml.next()) {
        if (xml.opens("si")) book.strings.push_back(xml.text_within("si"));
        if (book.strings.size() > limits::workbook_strings)
            throw Error("{} is over the limit of {}; save it as CSV", name, counted(limits::workbook_strings, "text"));
        if (xml.opens("workbookPr"))
            book.counts_from_1904 = xml.attribute("date1904") == "1" || xml.attribute("date1904") == "true";
    }
}

std::string read_cell(XmlWalk& xml, const Workbook& book) {
    constexpr double days_from_1900_to_1904 = 1462;
    const std::string type = xml.attribute("t");
    const std::size_t style = std::strtoul(xml.attribute("s").c_str(), nullptr, 10);
    std::string value = xml.text_within("c");
    if (value.empty() || type == "e") return {};
    if (type == "s") {
        const std::size_t index = std::strtoul(value.c_str(), nullptr, 10);
        return index < book.strings.size() ? book.strings[index] : "";
    }
    if (type == "b") return value == "1" ? "true" : "false";
    if (!type.empty() && type != "n") return value;
    const double number = std::strtod(value.c_str(), nullptr);
    if (style >= book.style_is_date.size() || !book.style_is_date[style]) return fmt::to_string(number);
    return time_in(fmt::to_string(number + (book.counts_from_1904 ? days_from_1900_to_1904 : 0)), {});
}

// "C7" is in column 2.
std::optional<std::size_t> column_of(std::string_view reference) {
    constexpr std::size_t most_letters = 3;
    std::size_t column = 0;
    for (const char letter : reference | std::views::take(most_letters) | std::views::take_while(is_upper))
        column = column * 26 + (letter - 'A' + 1);
    return column > 0 ? std::optional(column - 1) : std::nullopt;
}

// How much of a sheet has been written.
struct Extent {
    std::size_t rows = 0;
    std::size_t width = 0;
};

// A sheet leaves out empty cells, so each row is filled up to the widest yet. Empty at the end. Row N is on line N,
// for messages, so a cell's own line ends are written as "\r".
std::string next_row_as_csv(XmlWalk& xml, const Workbook& book, Extent& extent) {
    constexpr std::size_t most_rows = std::size_t{1} << 20;
    std::string row;
    Cells cells;
    std::size_t bytes = 0;
    while (xml.next()) {
        if (xml.opens("row")) {
            const std::size_t number = std::min(std::strtoul(xml.attribute("r").c_str(), nullptr, 10), most_rows);
            while (++extent.rows < number) row += '\n';
        }
        if (xml.opens("c")) {
            const std::size_t column = column_of(xml.attribute("r")).value_or(cells.size());
            cells.resize(std::max(cells.size(), column + 1));
            cells[column] = read_cell(xml, book);
            bytes += cells[column].size();
            if (bytes > limits::thread_bytes || cells.size() > limits::columns) {
                throw Error("{} has a row over the limit of {} MiB or {}", xml.name(), limits::thread_bytes >> 20,
                            counted(limits::columns, "column"));
            }
        }
        if (!xml.closes("row")) continue;
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        extent.width = std::max(extent.width, cells.size());
        cells.resize(extent.width);
        for (std::string& cell : cells) {
            static const RE2 quote("\"");
            static const RE2 line_end("\r*\n");
            if (cell.contains('\n')) RE2::GlobalReplace(&cell, line_end, "\r");
            if (cell.contains('"')) RE2::GlobalReplace(&cell, quote, "\"\"");
            if (&cell != cells.data()) row += ',';
            if (!cell.empty()) ((row += '"') += cell) += '"';
        }
        return row += '\n';
    }
    return {};
}

void read(Input& input, Intake& intake) {
    Workbook book;
    const auto other_kind = [&] {
        return Error("{} is not an .xlsx workbook, or has a password. Save it as .xlsx, or as CSV in UTF-8",
                     input.name());
    };
    if (!input.peek().starts_with("PK")) throw other_kind();
    for_each_zip_member(input, [&](Input& part) { read_shared_part(part, book); });

    const std::size_t file_bytes = file_size(input.as_file());
    std::size_t csv_bytes = 0;
    std::size_t sheets = 0;
    std::size_t sheets_read = 0;
    std::string first_columns;
    const auto read_sheet = [&](Input& part) {
        static const RE2 sheet_name(R"(xl/worksheets/([^/]+)\.xml$)");
        std::string name;
        if (!RE2::PartialMatch(part.name(), sheet_name, &name)) return;
        XmlWalk xml(part);
        Extent extent;
        // Any number of cells can name one long string.
        Input csv(fmt::format("{} ({})", input.name(), name), joined_source([&] {
                      std::string row = next_row_as_csv(xml, book, extent);
                      limits::check_unpacked(input.name(), csv_bytes += row.size(), file_bytes);
                      return row;
                  }));
        Layout layout = layout_of(csv, intake.options());
        if (sheets++ == 0) first_columns = layout.describe();
        // Beside the posts, a workbook often has sheets of notes or sums.
        if (!holds_posts(layout) || (layout.header.empty() && sheets_read > 0))
            return intake.leave_out("unused sheet", layout.rows.empty() ? 0 : 1);
        ++sheets_read;
        read_table(csv, std::move(layout), intake);
    };
    for_each_zip_member(input, read_sheet);
    if (sheets == 0) throw other_kind();
    if (sheets_read == 0)
        throw Error("no column of {} looks like the text of a post ({}). Name it with --map text=COLUMN", input.name(),
                    first_columns);
}

// Word's and PowerPoint's files start the same way.
bool recognises(const Sample& sample) {
    return is_workbook(sample.start) && (sample.named || to_lower(sample.name).ends_with(".xlsx"));
}

}  // namespace

Format excel_format() { return {"excel", recognises, read, finish_tables}; }

}  // namespace threadsift::ingest
