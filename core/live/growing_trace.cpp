#include "core/live/growing_trace.h"

#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/formats/log/trace_writer.h"
#include "core/model/data/sampling_lane.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::live {
namespace {

/// Comments that describe the lanes, but for the sampling lane, which the trace itself has.
std::string laneComments(const SourceInfo& source) {
    constexpr std::size_t maxSpans = 100;
    std::string text;
    for (const Lane& lane : source.lanes) {
        if (lane.title == sampling::laneTitle)
            continue;
        for (const auto& [frames, mark] : std::span(lane.spans).first(std::min(maxSpans, lane.spans.size())))
            text +=
                traceComment(fmt::format("{} on frames {}", mark.legendEntry.label.text(), toText(frames)));
        if (lane.spans.size() > maxSpans)
            text += traceComment(fmt::format("and {} more", lane.spans.size() - maxSpans));
    }
    return text;
}

std::string rowsOf(const Recording& recording, FrameIndex first) {
    std::string text = samplingComments(recording, first);
    for (FrameIndex frame = first; frame < recording.frameCount; ++frame) {
        text += std::to_string(frame);
        for (const std::vector<Column>* list : {&recording.columns, &recording.notes}) {
            for (const Column& column : *list)
                text += column.isGap(frame) ? "," : ',' + toText(column[frame]);
        }
        text += '\n';
    }
    return text;
}

/// Takes back what was written of `text` if not all of it can be, so that the file ends in a whole row.
void appendTo(const std::string& path, std::string_view text) {
    bool isWhole = true;
    try {
        const platform::File file(path, platform::File::Mode::Append);
        const std::uint64_t size = file.size();
        try {
            file.write(text);
        } catch (const std::system_error&) {
            isWhole = file.truncate(size);
            throw;
        }
    } catch (const std::system_error& failure) {
        throw Error(fmt::format("{}: cannot be written: {}{}", path, failure.code().message(),
                                isWhole ? "" : "; its last row is cut short"));
    }
}

} // namespace

GrowingTrace::GrowingTrace(std::string path) : m_path(std::move(path)) {
    std::error_code absent;
    const auto status = std::filesystem::status(m_path, absent);
    m_isStream = m_path == "-" || std::filesystem::is_other(status);
    if (!m_isStream)
        within(m_path, [&] { const OutputFile probe(m_path); });
}

bool GrowingTrace::isDue() const {
    return !m_isStream && Clock::now() - m_updatedAt > std::chrono::milliseconds(250);
}

void GrowingTrace::update(const Recording& snapshot) {
    m_updatedAt = Clock::now();
    if (m_rows == 0 || snapshot.columns.size() != m_columns ||
        (snapshot.script.size() != m_edits && m_updatedAt >= m_mayRewriteAt)) {
        rewrite(snapshot,
                traceComment(snapshot.source.summary) + traceComment("The recording was not finished."));
    } else if (snapshot.frameCount > m_rows) {
        appendTo(m_path, rowsOf(snapshot, m_rows));
        m_rows = snapshot.frameCount;
    }
}

void GrowingTrace::finish(const Recording& recording) {
    std::string comments = traceComment(recording.source.summary);
    for (const Property& property : recording.source.properties)
        comments += traceComment(property.label + ": " + property.text);
    for (const std::string& warning : recording.source.warnings)
        comments += traceComment("Warning: " + warning);
    rewrite(recording, comments + laneComments(recording.source));
}

void GrowingTrace::rewrite(const Recording& recording, const std::string& comments) {
    const Clock::time_point start = Clock::now();
    within(m_path, [&] {
        OutputFile file(m_path);
        file.write(comments);
        writeTrace(recording, [&](std::string_view text) { file.write(text); });
        file.commit();
    });
    m_rows = recording.frameCount;
    m_columns = recording.columns.size();
    m_edits = recording.script.size();
    // However long the trace grows, rewriting takes a small share of the time.
    m_mayRewriteAt = Clock::now() + 50 * (Clock::now() - start);
}

} // namespace camscope::live
