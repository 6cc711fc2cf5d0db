#include "core/program/answer_reader.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/rows/json_row.h"
#include "core/formats/log/trace_reader.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/tunables.h"

#include <fmt/format.h>

namespace camscope::program {
namespace {

constexpr std::size_t maxAnswerBytes = std::size_t{1} << 30U;

/// An answer may repeat its request, which is known better than that.
bool isEcho(std::string_view name) {
    return name == "frame" || name == "time" || name.starts_with("in.");
}

} // namespace

AnswerReader::AnswerReader() : m_reasons(std::string(whyColumn), ValueType::Text) {}

void AnswerReader::add(std::string_view line) {
    if (m_log.size() > maxAnswerBytes)
        throw Error("the program's answers have passed the limit of 1 GiB");
    const auto refuse = [&](const std::string& cause) {
        return Error(fmt::format("the program wrote {}: {}", inQuotes(line), cause));
    };
    if (!line.starts_with('{'))
        throw refuse("expected a JSON object. Print anything else to standard error");

    // The row is the line with our frame number, and with [] for each value that is to make no column.
    std::string row = fmt::format(R"({{"frame":{})", count());
    const char* copied = line.data() + 1;
    row += trimmed(line.substr(1)).starts_with('}') ? "" : ",";
    std::string reasons;
    const auto visit = [&](std::string_view name, const Cell& cell, bool /*isPositional*/) {
        const bool isReason = name == whyColumn || name.starts_with("why.");
        if (isReason && cell.kind != Cell::Kind::Gap)
            reasons.append(reasons.empty() ? "" : "\n").append(cell.unescaped());
        if (isReason || isEcho(name)) {
            const char* start = cell.text.data();
            const char* end = start + cell.text.size();
            if (cell.escapes == Cell::Escapes::Backslash) {
                start = line.data() + line.rfind('"', start - line.data() - 1);
                end = line.data() + line.find('"', end - line.data()) + 1;
            }
            row.append(copied, start).append("[]");
            copied = end;
        } else if (count() == 0 && cell.isNumber()) {
            m_numbers.emplace(name);
        } else if (cell.kind == Cell::Kind::Text && m_numbers.contains(name)) {
            throw Error(inQuotes(name) + " was a number, and is now " + inQuotes(cell.text));
        }
    };
    try {
        readJsonRow(line, visit);
    } catch (const Error& error) {
        throw refuse(error.what());
    }
    m_log.append(row).append(copied, line.data() + line.size()) += '\n';
    m_hasReasons = m_hasReasons || !reasons.empty();
    m_reasons.appendText(reasons);
}

Recording AnswerReader::finish(const CameraLayout& stated) && {
    const std::string first = m_log.substr(0, m_log.find('\n'));
    InputFile file = InputFile::ofBytes(std::move(m_log));
    Recording log =
        within("its answers", [&] { return TraceReader(file, {.given = Mapping{stated}}).read().recording; });
    if (!logged::hasCamera(log) || log.frameCount != count())
        throw Error(
            R"(expected answers such as {"eye": [0, 2, 5], "look_at": [0, 1, 0]}, but no camera is found in )" +
            inQuotes(first));
    if (m_hasReasons)
        log.columns.push_back(m_reasons.snapshot());
    return log;
}

} // namespace camscope::program
